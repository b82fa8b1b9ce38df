"""From a file to what is said in it. Importing this loads no network."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, islice
from pathlib import Path

from vire.analysis.sound.checking import credible_sentences
from vire.analysis.sound.microphones import find_speech
from vire.analysis.sound.passages import RATE, end_at_pauses
from vire.analysis.sound.speech import FRAMES_PER_SECOND, Speech, pack_windows
from vire.analysis.sound.words import Word, frames_of
from vire.analysis.transcript import Segment
from vire.media.sound import read_sound, stated_duration
from vire.models.speech.choice import model_name
from vire.progress import Report


def version() -> str:
    return f"1 {model_name()}"


def transcribe(path: Path, origin: float, language: str | None, report: Report) -> list[Segment]:
    """Sentences in order of time, in seconds from `origin` on the file's clock."""
    windows = pack_windows(_utterances(path, origin, report))
    segments = []
    for window in windows:
        from vire.models.speech.whisper import load_whisper

        whisper = load_whisper(report)
        batch = [window, *islice(windows, whisper.batch_size - 1)]
        pulse = lambda: report("transcribing", None)  # noqa: E731
        heard = whisper.hear([w.samples for w in batch], language is None, pulse)
        languages = [language or max(h.languages, key=h.languages.__getitem__) for h in heard]
        for w, reading in zip(batch, whisper.read(heard, languages, pulse), strict=True):
            segments += [_segment(s, w, reading.language) for s in credible_sentences(reading, w)]
    return sorted(segments, key=lambda segment: segment.start)


def _utterances(path: Path, origin: float, report: Report) -> Iterator[Speech]:
    duration = stated_duration(path)
    for passage in end_at_pauses(read_sound(path, origin)):
        from vire.models.speech.voice import detect_voice

        report("transcribing", min(1, passage.start / RATE / duration) if duration else None)
        yield from find_speech(passage, detect_voice)


def _segment(words: Sequence[Word], window: Speech, language: str) -> Segment:
    texts = [words[0].text.lstrip(), *(word.text for word in words[1:])]
    ends = accumulate(map(len, texts))
    offsets = [end - len(text.lstrip()) for end, text in zip(ends, texts, strict=True)]
    starts = [round(float(window.times[frames_of(word, window)[0]]), 3) for word in words]
    end = round(float(window.times[frames_of(words[-1], window)[1]]) + 1 / FRAMES_PER_SECOND, 3)
    marks = tuple(zip(offsets, starts, strict=True))
    return Segment(starts[0], end, "".join(texts), language, None, window.track, marks)
