"""Voice detection, with the Silero network that comes with faster-whisper."""

import numpy as np
from faster_whisper.vad import get_vad_model

from vire.analysis.sound.enhancing import restore_pitch, steady_level
from vire.analysis.sound.passages import Samples

# The network adapts to a long noisy voice and stops hearing it, so it is restarted now and then.
_LONG_MEMORY = 512
_SHORT_MEMORY = 96


def detect_voice(frames: Samples) -> Samples:
    """The likelihood of a voice in each frame. It errs towards yes: Whisper has the last word."""
    as_recorded = _likelihood(steady_level(frames), _LONG_MEMORY)
    as_radio = _likelihood(steady_level(restore_pitch(frames)), _SHORT_MEMORY)
    return np.maximum(as_recorded, as_radio)


def _likelihood(frames: Samples, memory: int) -> Samples:
    network = get_vad_model()
    parts = (frames[start : start + memory] for start in range(0, len(frames), memory))
    return np.concatenate([network(part.ravel()).ravel() for part in parts])
