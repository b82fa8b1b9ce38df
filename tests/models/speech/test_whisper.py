import numpy as np
import pytest

from tests.recordings import hiss
from vire.models.speech import whisper
from vire.models.speech.choice import model_name, prepare
from vire.progress import unreported


def test_without_a_working_card_the_processor_takes_over_and_both_encoders_agree(monkeypatch):
    monkeypatch.setenv("VIRE_SPEECH_MODEL", "openai/whisper-base")
    monkeypatch.setattr(whisper, "has_gpu", lambda: True)
    recogniser = whisper._load.__wrapped__(prepare(model_name(), unreported))
    spectrogram = hiss((1, 80, 3000), level=0.3)
    used, reference = recogniser._encode(spectrogram), recogniser._encode_in_model(spectrogram)
    assert np.corrcoef(used.ravel(), reference.ravel())[0, 1] == pytest.approx(1, abs=0.02)
