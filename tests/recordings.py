"""Generated sound files with known content."""

from fractions import Fraction

import av
import numpy as np

from vire.analysis.sound.passages import RATE
from vire.analysis.sound.speech import FRAME, FRAMES_PER_SECOND, Speech
from vire.media.sound import read_sound

_LAYOUTS = {1: "mono", 2: "stereo", 6: "5.1", 8: "7.1"}


def write_sound(path, *tracks, codec="pcm_f32le", rate=RATE, picture_seconds=0):
    """A track is an array with a row per channel, or a dict of those by their start in seconds."""
    with av.open(str(path), "w") as container:
        tracks = [track if isinstance(track, dict) else {0: track} for track in tracks]
        layouts = [_LAYOUTS[len(np.atleast_2d(next(iter(t.values()))))] for t in tracks]
        streams = [container.add_stream(codec, rate, layout=layout) for layout in layouts]
        if picture_seconds:
            _write_picture(container, picture_seconds)
        for track, stream, layout in zip(tracks, streams, layouts, strict=True):
            for start, samples in track.items():
                for frame in _frames(np.atleast_2d(samples), round(start * rate), layout, rate):
                    container.mux(stream.encode(frame))
            container.mux(stream.encode())
    return path


def _write_picture(container, seconds):
    stream = container.add_stream("mpeg2video", 5)
    stream.width = stream.height = 32
    for _ in range(5 * seconds):
        container.mux(stream.encode(av.VideoFrame.from_ndarray(np.zeros((32, 32, 3), np.uint8))))
    container.mux(stream.encode())


def _frames(channels, first, layout, rate):
    for offset in range(0, channels.shape[1], 4000):
        packed = channels[:, offset : offset + 4000].T.reshape(1, -1).astype(np.float32)
        frame = av.AudioFrame.from_ndarray(packed, format="flt", layout=layout)
        frame.sample_rate, frame.time_base, frame.pts = rate, Fraction(1, rate), first + offset
        yield frame


def mono(path, start=0.0, end=None):
    """Part of a file's first track, at an ordinary level."""
    samples = np.hstack([passage.tracks[0].mean(axis=0) for passage in read_sound(path, 0)])
    samples = samples[round(start * RATE) : end and round(end * RATE)]
    return samples * (0.05 / samples.std())


def hiss(samples, level=0.05, seed=0):
    return np.random.default_rng(seed).normal(0, level, samples).astype(np.float32)


def speech(frames, start=0.0, track="0"):
    """Noise, marked as a clear voice throughout."""
    times = start + np.arange(frames) / FRAMES_PER_SECOND
    return Speech(track, hiss((frames, FRAME)), times, np.ones(frames, np.float32))


def across_the_room(samples, delay=0.02):
    """As a distant microphone hears it: late, with echoes and noise."""
    length = RATE // 2
    echoes = hiss(length, 0.04, seed=1) * np.exp(-np.arange(length) / (0.06 * RATE))
    echoes[0] = 1
    size = len(samples) + length
    wet = np.fft.irfft(np.fft.rfft(samples, size) * np.fft.rfft(echoes, size), size)
    late = np.pad(wet, (round(delay * RATE), 0))[: len(samples)]
    return (0.3 * late + hiss(len(samples), 0.004, seed=2)).astype(np.float32)
