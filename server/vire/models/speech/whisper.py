"""Whisper: one pass of the encoder serves language detection, decoding and word times."""

import math
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import ctranslate2
import numpy as np
import tokenizers
from faster_whisper.feature_extractor import FeatureExtractor
from faster_whisper.tokenizer import Tokenizer

from vire.analysis.sound.passages import RATE, Samples
from vire.analysis.sound.speech import FRAMES_PER_SECOND
from vire.analysis.sound.words import Reading, Word, without_loop
from vire.models.cache import ModelUnavailable
from vire.models.speech.choice import has_gpu, model_name, prepare
from vire.models.speech.languages import from_whisper, to_whisper
from vire.processes import core_count
from vire.progress import Report

T = TypeVar("T")
Pulse = Callable[[], None]
"""Called every second while the caller waits."""

_WINDOW = 30 * RATE
_HOP = 160
_POSITIONS_PER_SECOND = 50
_MOST_TOKENS = 448
_MOST_TOKENS_PER_SECOND = 40
# Decoding is bound by reading the weights, which the windows of a group and their beams share.
_GROUP = 4
_BEAMS = 2
_loading = threading.Lock()


@dataclass(frozen=True, slots=True)
class Heard:
    """A window of sound as the encoder understands it."""

    features: Samples
    seconds: float
    languages: dict[str, float]
    """The probability of each language."""


def load_whisper(report: Report) -> "Whisper":
    """The process's recogniser, which any thread may use."""
    folder = prepare(model_name(), report)
    with _loading:
        return _load(folder)


@cache
def _load(folder: Path) -> "Whisper":
    if has_gpu():
        try:
            whisper = Whisper(folder, "cuda")
            whisper.hear([np.zeros(RATE, np.float32)], lambda: None)
            return whisper
        except RuntimeError:
            pass  # The card is too old or too full, or its driver is.
    return Whisper(folder, "cpu")


class Whisper:
    def __init__(self, folder: Path, device: str) -> None:
        # Small networks spread badly over cores, so each worker takes whole windows.
        self._workers = 2 if device == "cuda" else min(core_count(), 4)
        threads = min(core_count() // self._workers, 4) or 1
        self._pool = ThreadPoolExecutor(self._workers, "whisper")
        self._model = ctranslate2.models.Whisper(
            str(folder),
            device,
            compute_type="auto" if device == "cuda" else "int8",
            inter_threads=self._workers,
            intra_threads=threads,
        )
        self._encode = (
            self._encode_in_model
            if device == "cuda"
            else _cpu_encoder(folder, self._workers, threads)
        )
        self._spectrogram = FeatureExtractor(feature_size=self._model.n_mels)
        self._vocabulary = tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.batch_size = _GROUP * self._workers
        """How many windows keep every worker busy."""

    def hear(self, windows: Iterable[Samples], pulse: Pulse) -> list[Heard]:
        """Encode windows of at most 30 seconds."""
        return self._map(self._hear, windows, pulse)

    def read(self, jobs: Sequence[tuple[Heard, str]], pulse: Pulse) -> list[Reading]:
        """The words of each window, in the language given for it."""
        size = math.ceil(len(jobs) / self._workers) or 1
        groups = [jobs[first : first + size] for first in range(0, len(jobs), size)]
        return [reading for group in self._map(self._read, groups, pulse) for reading in group]

    def _map(self, work: Callable[[Any], T], jobs: Iterable[Any], pulse: Pulse) -> list[T]:
        futures = [self._pool.submit(work, job) for job in jobs]
        while wait(futures, timeout=1).not_done:
            pulse()
        return [future.result() for future in futures]

    def _hear(self, window: Samples) -> Heard:
        spectrogram = self._spectrogram(np.pad(window, (0, _WINDOW - len(window))), padding=0)
        features = self._encode(np.ascontiguousarray(spectrogram[None], np.float32))
        return Heard(features, len(window) / RATE, self._languages(features))

    def _languages(self, features: Samples) -> dict[str, float]:
        if not self._model.is_multilingual:
            return {"en": 1.0}
        languages: dict[str, float] = defaultdict(float)
        for token, probability in self._model.detect_language(_view(features))[0]:
            languages[from_whisper(token[2:-2])] += probability
        return dict(languages)

    def _encode_in_model(self, spectrogram: Samples) -> Samples:
        features = self._model.encode(_view(spectrogram), to_cpu=True)
        return np.array(features.to(ctranslate2.DataType.float32))

    def _read(self, jobs: Sequence[tuple[Heard, str]]) -> list[Reading]:
        spellers = [self._tokenizer(language) for _, language in jobs]
        longest = max(heard.seconds for heard, _ in jobs)
        # Nothing is suppressed: forbidden to write "[Music]", the network invents a sentence.
        results = self._model.generate(
            _view(np.concatenate([heard.features for heard, _ in jobs])),
            [[*speller.sot_sequence, speller.no_timestamps] for speller in spellers],
            beam_size=_BEAMS,
            max_length=min(_MOST_TOKENS, 32 + round(longest * _MOST_TOKENS_PER_SECOND)),
            return_no_speech_prob=True,
            suppress_tokens=[],
        )
        return [
            Reading(
                self._words(heard, speller, result.sequences_ids[0]),
                from_whisper(speller.language_code),
                max(heard.languages.values()),
                result.no_speech_prob,
            )
            for (heard, _), speller, result in zip(jobs, spellers, results, strict=True)
        ]

    def _tokenizer(self, language: str) -> Tokenizer:
        if not self._model.is_multilingual and language != "en":
            raise ModelUnavailable(f"The model {model_name()} knows only English")
        multilingual = self._model.is_multilingual
        return Tokenizer(self._vocabulary, multilingual, "transcribe", to_whisper(language))

    def _words(self, heard: Heard, speller: Tokenizer, decoded: list[int]) -> list[Word]:
        tokens = without_loop([token for token in decoded if token < speller.eot])
        if not tokens:
            return []
        frames = round(heard.seconds * RATE / _HOP)
        (aligned,) = self._model.align(
            _view(heard.features), speller.sot_sequence, [tokens], frames
        )
        rows, positions = np.array(aligned.alignments).T
        starts = positions[np.searchsorted(rows, range(len(tokens) + 1)).clip(max=len(rows) - 1)]
        times = (starts * FRAMES_PER_SECOND / _POSITIONS_PER_SECOND).astype(int).tolist()
        words, first = [], 0
        for text, parts in zip(*speller.split_to_word_tokens(tokens), strict=True):
            last = first + len(parts)
            probability = float(np.mean(aligned.text_token_probs[first:last]))
            words.append(Word(text, times[first], times[last], probability))
            first = last
        return words


def _cpu_encoder(folder: Path, workers: int, threads: int) -> Callable[[Samples], Samples]:
    """OpenVINO, which picks bfloat16 where the processor has it, outruns CTranslate2's int8."""
    from vire.models.runtime import openvino

    options = {
        "NUM_STREAMS": workers,
        "INFERENCE_NUM_THREADS": workers * threads,
        "ENABLE_CPU_PINNING": False,
    }
    model = openvino.Core().compile_model(folder / "encoder.xml", "CPU", options)
    return lambda spectrogram: model.create_infer_request().infer(spectrogram)[0]


def _view(array: Samples) -> ctranslate2.StorageView:
    return ctranslate2.StorageView.from_array(array)
