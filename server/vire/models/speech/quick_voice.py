"""Voice detection in one pass, for judging whole shots. It takes half the time of `voice`."""

import numpy as np
from faster_whisper.vad import get_vad_model

from vire.analysis.sound.enhancing import restore_pitch, steady_level
from vire.analysis.sound.passages import Samples

# The network adapts to a long noisy voice and stops hearing it, so it is restarted every 4 s.
_MEMORY = 128


def hear_voice(frames: Samples) -> Samples:
    """The likelihood of a voice in each frame, as heard in the telephone band."""
    parts = (frames[start : start + _MEMORY] for start in range(0, len(frames), _MEMORY))
    network = get_vad_model()
    return np.hstack([network(steady_level(restore_pitch(p)).ravel()).ravel() for p in parts])
