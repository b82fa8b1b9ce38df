"""The recordings that training draws on: the shared data, and sound from Debian packages."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from pathlib import Path

import numpy as np

from vire.analysis.sound.features.mixing import mix_down
from vire.analysis.sound.passages import RATE, Samples
from vire.media.sound import read_sound

PACKAGES = (
    "asterisk-moh-opsound-g722",
    "drascula-music",
    "etw-data",
    "fillets-ng-data-cs",
    "fillets-ng-data-nl",
    "fretsonfire-songs-sectoid",
    "lincity-ng-data",
    "tuxpaint-stamps-default",
)
FOLDS = 3

_MOST_LINES = 40
# Model-labelled: by the characters' parts and, for Tux Paint's readers, by pitch where it is plain.
_FISH = {"m": "female", "v": "male"}
_READERS = {
    "female": ("_be", "_el", "_es"),
    "male": ("_bg", "_da", "_fr", "_nl", "_ru"),
    "unknown": ("", "_ca", "_ro"),
}
_ESC_PLACES = {
    "helicopter": "vehicle",
    "chainsaw": "machine",
    "rain": "outdoor",
    "sea_waves": "outdoor",
    "rooster": "outdoor",
    "clock_tick": "indoor",
    "sneezing": "indoor",
    "crying_baby": "indoor",
}
# Model-labelled, by the files' names. The city's other sounds may hold voices or music.
_CITY = {
    "vehicle": "Trafic|RailTrain|DirtTrack",
    "crowd": "SportsCroud",
    "outdoor": "Water|Parkland|Green|Farm|OrganicFarm|WindMill",
    "unknown": "Industry|Rocket|Fire\\d|Blacksmith|Substation|Power|CoalMine|OreMine|Mill|Raze",
}
_STAMPS = {"animals/birds": "outdoor", "animals/mammals": "unknown", "household": "indoor"}


@dataclass(frozen=True)
class Source:
    """One speaker, one piece or one recording."""

    kind: str
    """speech, music or noise."""
    label: str
    """A speaker's sex, or what a noise is."""
    files: tuple[Path, ...]
    fold: int

    @cached_property
    def takes(self) -> list[Samples]:
        """Up to a minute of each file, without the digital silence at its ends."""
        whole = (mix_down(next(read_sound(file, 0))) for file in self.files)
        trimmed = (_trimmed(take) for take in whole if take.any())
        return [take for take in trimmed if len(take) > RATE // 10]


def _trimmed(samples: Samples) -> Samples:
    loud = np.flatnonzero(np.abs(samples) > 1e-3 * np.abs(samples).max())
    return samples[loud[0] : loud[-1] + 1]


def find_sources(data: Path, debian: Path) -> list[Source]:
    """`debian` is the root under which `PACKAGES` are installed or unpacked."""
    share = debian / "usr" / "share"
    groups = [*_shared(data), *_speakers(share), *_pieces(share), *_noises(share)]
    if not all(files for _, _, files in groups):
        raise SystemExit(f"These Debian packages must be under {debian}: {' '.join(PACKAGES)}")
    sources = list(_esc(data / "esc"))
    for (kind, label), alike in groupby(sorted(groups, key=lambda g: g[:2]), lambda g: g[:2]):
        sources += [Source(kind, label, tuple(g[2]), n % FOLDS) for n, g in enumerate(alike)]
    return [source for source in sources if source.takes]


_Group = tuple[str, str, list[Path]]


def _labels(folder: Path) -> dict[Path, dict]:
    labels = json.loads((folder / "labels.json").read_text("utf-8"))
    return {folder / name: label for name, label in sorted(labels.items())}


def _esc(folder: Path) -> Iterator[Source]:
    for file, label in _labels(folder).items():
        place = _ESC_PLACES.get(label["category"], "unknown")
        yield Source("noise", place, (file,), label["fold"] % FOLDS)


def _shared(data: Path) -> Iterator[_Group]:
    """Not `voices`, whose licence would bar commercial use of what is fitted to it."""
    music = _labels(data / "music")
    for _, files in groupby(music, lambda file: music[file]["title"]):
        yield "music", "", list(files)


def _speakers(share: Path) -> Iterator[_Group]:
    for language in ("cs", "nl"):
        for part, sex in _FISH.items():
            lines = share.glob(f"games/fillets-ng/sound/*/{language}/*-{part}-*.ogg")
            yield "speech", sex, _some(lines)
    for sex, languages in _READERS.items():
        for language in languages:
            yield "speech", sex, _some(share.glob(f"tuxpaint/stamps/**/*_desc{language}.ogg"))


def _some(files: Iterable[Path]) -> list[Path]:
    ordered = sorted(files)
    return ordered[:: max(1, len(ordered) // _MOST_LINES)]


def _pieces(share: Path) -> Iterator[_Group]:
    for pattern in (
        "asterisk/moh/*.g722",
        "scummvm/drascula/audio/*.ogg",
        "games/fretsonfire/data/songs/sectoid/*/song.ogg",
        "games/lincity-ng/music/default/*.ogg",
    ):
        yield from _each("music", "", share.glob(pattern))


def _noises(share: Path) -> Iterator[_Group]:
    yield from _each("noise", "crowd", share.glob("games/etw/crowd/*.wav"))
    for label, names in _CITY.items():
        sounds = share.glob("games/lincity-ng/sounds/*.wav")
        yield from _each("noise", label, (file for file in sounds if re.match(names, file.name)))
    for folder, label in _STAMPS.items():
        sounds = share.glob(f"tuxpaint/stamps/{folder}/**/*.ogg")
        yield from _each("noise", label, (file for file in sounds if "_desc" not in file.name))


def _each(kind: str, label: str, files: Iterable[Path]) -> list[_Group]:
    """With no files, an empty group, which tells of the missing package."""
    return [(kind, label, [file]) for file in sorted(files)] or [(kind, label, [])]
