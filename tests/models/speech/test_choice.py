import pytest
from faster_whisper.tokenizer import _LANGUAGE_CODES

from vire.errors import VireError
from vire.models.speech import choice
from vire.models.speech.languages import LANGUAGES, check_language, from_whisper, to_whisper


def test_the_languages_are_whisper_s():
    assert {from_whisper(code) for code in _LANGUAGE_CODES} == LANGUAGES
    assert {to_whisper(code) for code in LANGUAGES} <= set(_LANGUAGE_CODES)


def test_a_user_s_code_is_checked():
    assert check_language("DE") == "de"
    with pytest.raises(VireError, match="'german'"):
        check_language("german")


@pytest.mark.parametrize(
    ("setting", "gpu", "model"),
    [
        ("", False, "openai/whisper-base"),
        ("", True, "openai/whisper-large-v3-turbo"),
        ("openai/whisper-tiny", True, "openai/whisper-tiny"),
    ],
)
def test_the_setting_overrides_the_hardware_s_default(monkeypatch, setting, gpu, model):
    monkeypatch.setenv("VIRE_SPEECH_MODEL", setting)
    monkeypatch.setattr(choice, "has_gpu", lambda: gpu)
    assert choice.model_name() == model
