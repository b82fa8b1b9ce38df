"""The two PP-OCR networks that rapidocr bundles, run on OpenVINO."""

import threading
from functools import cache
from importlib.resources import files
from pathlib import Path

import cv2
import numpy as np
from openvino.preprocess import PrePostProcessor

from vire.models.cache import ModelUnavailable
from vire.models.runtime import openvino as ov
from vire.processes import core_count

_DETECTOR = "PP-OCRv6_det_small.onnx"
_RECOGNISER = "PP-OCRv6_rec_small.onnx"
_STRIP_HEIGHT = 48
_WIDEST_STRIP = 4096
# Each new input shape costs as much as a few runs, so inputs are padded to a few shapes.
_STRIP_STEP = 64
_MAP_STEP = 32
_LEAST_SPACE = 0.3

_loading = threading.Lock()


def load_networks() -> "TextNetworks":
    """The one copy that this process has."""
    with _loading:
        return _shared_networks()


@cache
def _shared_networks() -> "TextNetworks":
    has_bf16 = "BF16" in ov.Core().get_property("CPU", "OPTIMIZATION_CAPABILITIES")
    return TextNetworks("bf16" if has_bf16 else "f32")


class TextNetworks:
    """Takes RGB images. Threads take turns, since one run already uses every core."""

    def __init__(self, precision: str) -> None:
        core = ov.Core()
        recogniser = core.read_model(_bundled(_RECOGNISER))
        characters = recogniser.get_rt_info(["framework", "character"]).astype(str)
        self._alphabet = ["", *characters.splitlines(), " "]
        self._recogniser = _prepare(core, recogniser, precision)
        self._detector = _prepare(core, core.read_model(_bundled(_DETECTOR)), precision)
        self._turn = threading.Lock()

    def text_map(self, image: np.ndarray) -> np.ndarray:
        """For each pixel, the probability that it lies in the core of a line of text."""
        height, width = image.shape[:2]
        padded = cv2.copyMakeBorder(
            image, 0, -height % _MAP_STEP, 0, -width % _MAP_STEP, cv2.BORDER_REPLICATE
        )
        with self._turn:
            return self._detector.infer(padded[None])[0][0, 0, :height, :width]

    def recognise(self, strip: np.ndarray) -> tuple[str, float]:
        """The text in a picture of one line, and the mean probability of its characters."""
        width = round(strip.shape[1] * _STRIP_HEIGHT / strip.shape[0])
        width = min(max(width, 1), _WIDEST_STRIP)
        padded = np.full((_STRIP_HEIGHT, width + -width % _STRIP_STEP, 3), 128, np.uint8)
        padded[:, :width] = cv2.resize(strip, (width, _STRIP_HEIGHT))
        with self._turn:
            steps = self._recogniser.infer(padded[None], share_outputs=True)[0][0]
            return decode(steps, self._alphabet)


def decode(steps: np.ndarray, alphabet: list[str]) -> tuple[str, float]:
    """Greedy CTC decoding: a run of one symbol counts once, and symbol 0 parts the runs.

    The last symbol is the space. A narrow one is spread over steps and wins none of them, so
    its probability is added up between each character and the next.
    """
    best = steps.argmax(axis=1)
    best[best == len(alphabet) - 1] = 0
    kept = np.flatnonzero((best != 0) & (np.diff(best, prepend=0) != 0))
    if not len(kept):
        return "", 0.0
    is_spaced = np.add.reduceat(steps[:, -1], kept) >= _LEAST_SPACE
    text = "".join(
        alphabet[s] + " " * space for s, space in zip(best[kept], is_spaced.tolist(), strict=True)
    )
    return text.strip(), float(steps[kept, best[kept]].mean())


def _bundled(name: str) -> Path:
    path = Path(str(files("rapidocr"))) / "models" / name
    if not path.is_file():
        raise ModelUnavailable(f"The installed rapidocr lacks {name}, which its release 3.10 has")
    return path


def _prepare(core: ov.Core, model: ov.Model, precision: str) -> ov.InferRequest:
    """Compile a network that was trained on BGR planes from -1 to 1 to take RGB bytes."""
    steps = PrePostProcessor(model)
    steps.input().tensor().set_element_type(ov.Type.u8).set_layout(ov.Layout("NHWC"))
    steps.input().model().set_layout(ov.Layout("NCHW"))
    planes = steps.input().preprocess().convert_layout(ov.Layout("NCHW"))
    planes.convert_element_type(ov.Type.f32).reverse_channels().mean(127.5).scale(127.5)
    options = {
        "INFERENCE_PRECISION_HINT": precision,
        "INFERENCE_NUM_THREADS": core_count(),
        "ENABLE_CPU_PINNING": False,
    }
    return core.compile_model(steps.build(), "CPU", options).create_infer_request()
