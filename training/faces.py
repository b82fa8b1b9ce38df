"""Fits vire/concepts/faces/weights.json, on the benchmark's keyframes of the part "fit"."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.common import argument_parser
from benchmarks.faces import Keyframe, keyframe, keyframes
from vire.concepts.faces.counting import SEVERAL, cascade_cues, faces_in, prompt_cues
from vire.concepts.faces.weights import ANY_NETWORK, WEIGHTS_FILE
from vire.progress import unreported
from vire.settings import DEFAULT_MODEL

PROMPTS = (
    "a close-up of a person's face",
    "a portrait of a man",
    "a portrait of a woman",
    "a person talking to the camera",
    "an interview with a person",
    "a photo of one person",
    "a man",
    "a woman",
    "a child",
    "a person in profile",
    "a photo of two people",
    "a man and a woman",
    "two men",
    "two women",
    "two people talking",
    "a group of people",
    "three people",
    "a group photo of several people's faces",
    "four people sitting together",
    "people far away",
    "a wide shot of a sports field",
    "a distant crowd",
    "a person seen from behind",
    "a tiny figure in a landscape",
    "a close-up of hands",
    "a person's legs and feet",
    "hands holding something",
    "a cartoon",
    "a video game screenshot",
    "an animated character",
    "a toy",
    "a photo with no people",
    "an object",
    "an empty room",
    "a landscape",
    "food",
    "a vehicle",
    "an animal",
    "a close-up of an animal's face",
    "a cat",
    "a dog",
    "a doll or a statue",
    "a dark blurry picture",
    "a person whose head is out of the frame",
    "over the shoulder view of a person's face",
    "text on a screen",
)


def fit(frames: Sequence[Keyframe]) -> str:
    """The text of the file."""
    by_prompt = prompt_cues(
        PROMPTS, np.array([f.embedding for f in frames]), unreported, DEFAULT_MODEL
    )
    by_cascade = np.array([cascade_cues(faces_in(f.jpeg)) for f in frames])
    classes = [min(f.faces, SEVERAL) for f in frames]
    fitted = {
        DEFAULT_MODEL: _fit(PROMPTS, np.hstack([by_prompt, by_cascade]), classes),
        ANY_NETWORK: _fit((), by_cascade, classes),
    }
    return json.dumps(fitted).replace(', "', ',\n"') + "\n"


def _fit(prompts: Sequence[str], cues: np.ndarray, classes: Sequence[int]) -> dict[str, object]:
    model = LogisticRegression(max_iter=1000).fit(cues, classes)
    weights = model.coef_.T.round(3).tolist()
    return {
        "prompts": dict(zip(prompts, weights, strict=False)),
        "cues": weights[len(prompts) :],
        "bias": model.intercept_.round(3).tolist(),
    }


def without_people(data: Path) -> list[Keyframe]:
    """COCO's. The footage has too few animals to learn that their faces do not count."""
    labels = json.loads((data / "coco" / "labels.json").read_bytes())
    names = [name for name, classes in labels.items() if "person" not in classes]
    return [keyframe(data / "coco" / name, 0, 0) for name in names]


def main() -> None:
    data = argument_parser(__doc__).parse_args().data
    frames = keyframes(data, "fit") + without_people(data)
    WEIGHTS_FILE.write_text(fit(frames), encoding="utf-8")


if __name__ == "__main__":
    main()
