"""The baseline: a frame every 2 s, embedded by the same network on ONNX Runtime in float32.

Run as `python -m benchmarks.usual_recipe MODEL.onnx FOLDER OUT.npz`. It imports nothing of VIRE.
"""

import os
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import av
import numpy as np
import onnxruntime

EVERY = 2.0
BATCH = 8
SIDE = 224


def frames(folder: Path) -> Iterator[tuple[str, np.ndarray]]:
    for file in sorted(folder.glob("*.mp4")):
        with av.open(file) as container:
            stream = container.streams.video[0]
            stream.thread_type = "AUTO"
            due = None
            for frame in container.decode(stream):
                if due is None or frame.time >= due:
                    due = (frame.time if due is None else due) + EVERY
                    image = frame.reformat(SIDE, SIDE, "rgb24", interpolation="BILINEAR")
                    yield file.name, image.to_ndarray()


def main(model: str, folder: str, out: str) -> None:
    session = onnxruntime.InferenceSession(model, providers=["CPUExecutionProvider"])
    names, embeddings = [], []
    remaining = frames(Path(folder))
    while batch := list(islice(remaining, BATCH)):
        names += [name for name, _ in batch]
        embeddings.append(session.run(None, {"images": np.stack([image for _, image in batch])})[0])
    np.savez(out, names=names, embeddings=np.concatenate(embeddings))


if __name__ == "__main__":
    main(*sys.argv[1:])
