"""Sound as a browser wants it: stereo, and without a gap, at which playback would stall."""

from collections.abc import Iterator
from itertools import groupby, repeat

import av
import numpy as np

RATE = 48_000
# Containers round timestamps, so samples are counted until the two disagree by more than this.
_SLACK = RATE // 20
_MOST_SPEAKERS = 8
_SILENCE = np.zeros((1024, 2), np.float32)


def unbroken(
    frames: Iterator[tuple[float, av.AudioFrame]], channel: int | None, first: int
) -> Iterator[np.ndarray]:
    """Rows of (left, right) from sample `first`, without end: silence follows the last."""
    reached = first
    for position, samples in _placed(frames, channel):
        while reached < position:
            silence = _SILENCE[: position - reached]
            reached += len(silence)
            yield silence
        if len(new := samples[reached - position :]):
            reached += len(new)
            yield new
    yield from repeat(_SILENCE)


def _placed(
    frames: Iterator[tuple[float, av.AudioFrame]], channel: int | None
) -> Iterator[tuple[int, np.ndarray]]:
    position: int | None = None
    for (_, layout, _), alike in groupby(frames, key=lambda timed: _format(timed[1])):
        is_mixed = channel is None and not _is_multitrack(layout)
        resampler = av.AudioResampler("flt", "stereo" if is_mixed else None, RATE)
        for time, frame in alike:
            if position is None or abs(time * RATE - position) > _SLACK:
                position = round(time * RATE)
            frame.pts = None
            for piece in resampler.resample(frame):
                yield position, _stereo(piece.to_ndarray().reshape(piece.samples, -1), channel)
                position += piece.samples


def _format(frame: av.AudioFrame) -> tuple[str, str, int]:
    return frame.format.name, frame.layout.name, frame.sample_rate


def _is_multitrack(layout: str) -> bool:
    """Many channels that name no speakers. FFmpeg cannot mix them; the first two are the mix."""
    count, _, unit = layout.partition(" ")
    return unit == "channels" and int(count) > _MOST_SPEAKERS


def _stereo(samples: np.ndarray, channel: int | None) -> np.ndarray:
    if channel is not None:
        # Broadcasts switch between stereo and surround, so the channel may be absent for a time.
        present = channel < samples.shape[1]
        samples = samples[:, [channel, channel]] if present else np.zeros((len(samples), 2))
    # Floating-point formats can hold values that the encoder refuses.
    return np.nan_to_num(samples[:, :2]).clip(-1, 1).astype(np.float32, order="C")
