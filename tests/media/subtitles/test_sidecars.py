import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

from vire.media.subtitles.sidecars import find_sidecars, language_in_name


def owners(folder, subtitle, media):
    path = folder / subtitle
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch()
    return [name for name, paths in find_sidecars(folder, media).items() if paths == [path]]


@pytest.mark.parametrize(
    ("name", "language"),
    [
        ("film.srt", None),
        ("film.2.srt", None),
        ("film.mp4.srt", None),
        ("film.mp4.fr.ttml", "fr"),
        ("film.en.srt", "en"),
        ("film.eng.forced.srt", "en"),
        ("film.forced.ger.ass", "de"),
        ("film.en.hi.srt", "en"),
        ("film.hi.srt", "hi"),
        ("film.en.1.srt", "en"),
        ("film.en-US.vtt", "en"),
        ("film.en-orig.vtt", "en"),
        ("film.zh-Hans.vtt", "zh"),
        ("film.es-419.dfxp", "es"),
        ("film_en.srt", "en"),
        ("film (English).srt", "en"),
        ("film - Français.ssa", "fr"),
        ("film [Brazilian Portuguese].srt", "pt"),
        ("FILM.EN.SRT", "en"),
        ("Subs/film.en.srt", "en"),
        ("subs/film.srt", None),
        ("Subtitles/film.it.srt", "it"),
        ("Subs/film/2_English.srt", "en"),
        ("Subs/film/anything.srt", None),
        ("Subs/de/film.srt", "de"),
    ],
)
def test_names_people_use(tmp_path, name, language):
    assert owners(tmp_path, name, ["film.mp4", "other.mp4"]) == ["film.mp4"]
    assert language_in_name(tmp_path / name, tmp_path / "film.mp4") == language


@pytest.mark.parametrize(
    "name",
    [
        "film2.srt",
        "film_2.srt",
        "film (2).srt",
        "film-sequel.srt",
        "film.Reloaded.en.srt",
        "film.2049.srt",
        "film_may_12.srt",
        "._film.srt",
        "film.txt",
        "other.en.srt",
        "12.srt",
        "Subs/other.en.srt",
        "Subs/other/2_English.srt",
        "Extras/film.srt",
    ],
)
def test_files_of_other_videos(tmp_path, name):
    assert owners(tmp_path, name, ["film.mp4"]) == []


@pytest.mark.parametrize(
    ("name", "media", "expected"),
    [
        ("film.2.srt", ["film.mp4", "film.2.mp4"], ["film.2.mp4"]),
        ("film.2.en.srt", ["film.mp4", "film.2.mp4"], ["film.2.mp4"]),
        ("film_en.srt", ["film.mp4", "film_en.mp4"], ["film_en.mp4"]),
        ("film.mkv.srt", ["film.mp4", "film.mkv"], ["film.mkv"]),
        ("film.srt", ["film.mp4", "film.mkv", "film.jpg"], ["film.mp4", "film.mkv"]),
        ("Film.srt", ["film.mp4", "Film.mp4"], ["Film.mp4"]),
        ("Subs/English.srt", ["film.mp4", "poster.jpg"], ["film.mp4"]),
        ("Subs/3_French.srt", ["film.mp4"], ["film.mp4"]),
        ("Subs/English.srt", ["film.mp4", "other.mp4"], []),
        (unicodedata.normalize("NFD", "Été.fr.srt"), ["été.mp4"], ["été.mp4"]),
    ],
)
def test_the_closest_name_wins(tmp_path, name, media, expected):
    assert owners(tmp_path, name, media) == expected


def test_a_title_is_not_a_language():
    assert language_in_name(Path("Dr.No.srt"), Path("Dr.No.mp4")) is None
    assert language_in_name(Path("The.English.Patient.fr.srt")) == "fr"
    assert language_in_name(Path("Subs/It/2.srt"), Path("It.mp4")) is None


def test_a_large_folder(tmp_path):
    names = [f"clip.{n}.mp4" for n in range(1500)]
    for n in range(1500):
        (tmp_path / f"clip.{n}.fr.srt").touch()
        (tmp_path / f"clip.{n}.en.srt").touch()
    assert find_sidecars(tmp_path, names) == {
        name: [tmp_path / name.replace("mp4", f"{code}.srt") for code in ("en", "fr")]
        for name in names
    }


def test_a_missing_folder(tmp_path):
    assert find_sidecars(tmp_path / "gone", ["film.mp4"]) == {"film.mp4": []}


@pytest.mark.parametrize(
    ("module", "absent"),
    [("sidecars", {"av", "numpy", "pysubs2"}), ("reading", {"pysubs2", "charset_normalizer"})],
)
def test_imports_are_light(module, absent):
    code = f"import sys, vire.media.subtitles.{module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not absent.intersection(loaded)
