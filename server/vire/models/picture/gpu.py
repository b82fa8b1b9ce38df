"""The image tower on torch, in batches."""

import queue
import threading
from concurrent.futures import Future
from pathlib import Path

import numpy as np
import torch

from vire.analysis.meaning import unit
from vire.models.picture.towers import ImageTower, load_checkpoint

_LARGEST_BATCH = 32


def best_device() -> str | None:
    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else None


class GpuImageEncoder:
    """Each batch is whatever arrived while the one before it ran."""

    def __init__(self, folder: Path, device: str, dtype: torch.dtype = torch.float16) -> None:
        self._tower = ImageTower(load_checkpoint(folder, dtype), folder).to(device)
        self._device = device
        self._waiting: queue.SimpleQueue[tuple[np.ndarray, Future]] = queue.SimpleQueue()
        self.side: int = self._tower.side
        threading.Thread(target=self._serve, name="image-encoder", daemon=True).start()

    def submit(self, image: np.ndarray) -> Future[np.ndarray]:
        future: Future[np.ndarray] = Future()
        self._waiting.put((image, future))
        return future

    def _serve(self) -> None:
        while True:
            batch = [self._waiting.get()]
            while len(batch) < _LARGEST_BATCH and not self._waiting.empty():
                batch.append(self._waiting.get())
            try:
                embeddings = self._embed(np.stack([image for image, _ in batch]))
            except Exception as error:
                for _, future in batch:
                    future.set_exception(error)
            else:
                for (_, future), embedding in zip(batch, embeddings, strict=True):
                    future.set_result(embedding)

    def _embed(self, images: np.ndarray) -> np.ndarray:
        with torch.inference_mode():
            embeddings = self._tower(torch.from_numpy(images).to(self._device))
        return unit(embeddings.float().cpu().numpy())
