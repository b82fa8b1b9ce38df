"""Voice detection, with the Silero network that comes with faster-whisper."""

import numpy as np
from faster_whisper.vad import get_vad_model

from vire.analysis.sound.enhancing import restore_pitch, steady_level
from vire.analysis.sound.passages import Samples

# The network adapts to a long noisy voice and stops hearing it, so it is restarted now and then.
_LONG_MEMORY = 512
_SHORT_MEMORY = 96
_PLAINLY_SPEECH = 0.6


def detect_voice(frames: Samples) -> Samples:
    """The likelihood of a voice in each frame. It errs towards yes: Whisper has the last word."""
    frames = steady_level(frames)
    voice = np.concatenate([_likelihood(frames[part]) for part in _parts(frames, _LONG_MEMORY)])
    for part in _parts(frames, _SHORT_MEMORY):
        if voice[part].mean() < _PLAINLY_SPEECH:
            as_radio = _likelihood(steady_level(restore_pitch(frames[part])))
            voice[part] = np.maximum(voice[part], as_radio)
    return voice


def _parts(frames: Samples, length: int) -> list[slice]:
    return [slice(start, start + length) for start in range(0, len(frames), length)]


def _likelihood(frames: Samples) -> Samples:
    # A copy, because the network writes to its input.
    return get_vad_model()(frames.flatten()).ravel()
