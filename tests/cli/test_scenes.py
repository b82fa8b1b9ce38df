import json
import wave
from itertools import pairwise

import cv2
import numpy as np
import pytest
from typer.testing import CliRunner

from tests.footage import take, texture, write_video
from tests.sample_library import shape
from vire.cli.main import build
from vire.concepts.mediamill import MEDIAMILL
from vire.errors import VireError
from vire.search.features import SCENE
from vire.store.blocks import read_blocks


def scenes(*arguments, status=0):
    command = ["scenes", *map(str, arguments)]
    result = CliRunner().invoke(build(("scenes",)), command, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def spans(*arguments):
    found = json.loads(scenes(*arguments, "--json").stdout)
    return [(scene["start"], scene["end"]) for scene in found["scenes"]]


def page(words):
    image = np.full((180, 320, 3), 250, np.uint8)
    for line in range(4):
        cv2.putText(image, words, (10 + 20 * line, 40 + 40 * line), 0, 1, (0, 0, 0), 2)
    return image


@pytest.fixture(scope="module")
def film(tmp_path_factory):
    """Three scenes of four one-second shots, each cutting between two views."""
    triangles = [
        shape("triangle", (20, 200, 40), ground) for ground in ((30, 30, 90), (90, 90, 250))
    ]
    views = [triangles, (page("Chapter one"), 255 - page("Chapter two")), (texture(1), texture(2))]
    frames = [frame for pair in views for view in pair * 2 for frame in take(view, 25, pan=1)]
    return write_video(tmp_path_factory.mktemp("scenes") / "film.mp4", frames)


@pytest.mark.parametrize("method", [[], ["--paper", "-T", 0.7], ["-V", 0, "--seed", 3]])
def test_scenes_tile_the_video(film, method):
    assert spans(*method, film) == [(0, 4), (4, 8), (8, 12)]


def test_table(film):
    (row,) = (line for line in scenes(film).stdout.splitlines() if "0:00:12.000" in line)
    assert row.replace("│", " ").split() == ["3", "0:00:08.000", "0:00:12.000", "4"]


@pytest.mark.parametrize("form", ["--json", "--csv"])
def test_what_it_prints_serves_as_labels(film, tmp_path, form):
    (tmp_path / "labels").write_text(scenes(film, form).stdout)
    printed = scenes("evaluate", film, tmp_path / "labels").stdout
    assert printed == "3 scenes found, 3 labelled\ncoverage 1.000, overflow 0.000, F 1.000\n"


def test_evaluate_counts_in_shots(film, tmp_path):
    (tmp_path / "labels").write_text("0\n7.9\n8.1\n")
    result = scenes("evaluate", film, tmp_path / "labels", "--json")
    expected = {"coverage": 8 / 12, "overflow": 0, "f": 0.8, "found": 3, "labelled": 2, "shots": 12}
    assert json.loads(result.stdout) == pytest.approx(expected)
    assert "left out 1 scene" in result.stderr


def test_indexing_stores_the_same_scenes(film, vire, database):
    vire("index", film, "--stages=picture")
    with database.read() as connection:
        ((*_, block),) = read_blocks(connection, [1], {SCENE.name: SCENE.version})
    starts = np.flatnonzero(np.diff(np.frombuffer(block, SCENE.dtype), prepend=-1))
    assert list(pairwise([*starts, 12])) == spans(film)


def test_tuned_parameters_are_saved_and_used(film, tmp_path):
    labels, saved = tmp_path / "labels.csv", tmp_path / "saved.json"
    labels.write_text("start\n0\n4\n8\n")
    for name, image in {"page.png": page("Breaking news"), "blobs.png": texture(5)}.items():
        cv2.imwrite(str(tmp_path / name), image)
    shown = {"page.png": ["Overlayed text", "font"], "blobs.png": ["newspaper"]}
    (tmp_path / "concepts.json").write_text(json.dumps(shown))
    choice = "--concept-labels", tmp_path / "concepts.json", "--best"

    result = scenes("tune", film, labels, "-o", saved, *choice, 1, "--json")
    assert "not concepts: font" in result.stderr
    assert json.loads(result.stdout)["f"] == 1
    assert json.loads(saved.read_text())["concepts"] == ["overlayed-text"]
    assert spans(film, "--parameters", saved) == [(0, 4), (4, 8), (8, 12)]
    assert spans(film, "--parameters", saved, "-T", 1) == [(0, 12)]
    assert "101 concepts" in scenes("tune", film, labels, "-o", saved).stdout
    with pytest.raises(VireError, match="cannot choose 3 of its 2 concepts"):
        scenes("tune", film, labels, "-o", saved, *choice, 3)


def test_tune_overwrites_nothing_but_parameters(film, tmp_path):
    labels = tmp_path / "labels.json"
    labels.write_text('{"scene_starts": [0]}')
    for output in (labels, film):
        with pytest.raises(VireError, match="holds no parameters"):
            scenes("tune", film, labels, "-o", output)
    with pytest.raises(VireError, match="nothing to learn"):
        scenes("tune", film, labels, "-o", tmp_path / "new.json")


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ({"weight": 2}, "weight: .* less than or equal to 1"),
        ({"concepts": ["clinton"]}, 'no concept "clinton"'),
        ({"treshold": 0.4}, "treshold: unknown field"),
    ],
)
def test_bad_parameters_are_refused(film, tmp_path, saved, cause):
    (tmp_path / "saved.json").write_text(json.dumps(saved))
    with pytest.raises(VireError, match=cause):
        scenes(film, "--parameters", tmp_path / "saved.json")


@pytest.mark.parametrize("method", [[], ["--paper"]])
def test_a_still_and_a_single_shot_are_one_scene(tmp_path, method):
    cv2.imwrite(str(tmp_path / "still.png"), texture(0))
    ((start, _),) = spans(tmp_path / "still.png", *method)
    assert start == 0
    assert spans(write_video(tmp_path / "a.mp4", take(texture(0), 10)), *method) == [(0, 0.4)]
    # Long enough to be indexed in parts.
    long = write_video(tmp_path / "b.mp4", take(texture(0), 100), rate=5)
    assert spans(long, *method) == [(0, 20)]


def test_files_without_a_picture_are_refused_by_name(tmp_path):
    with wave.open(str(tmp_path / "a.wav"), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(16_000))
    with pytest.raises(VireError, match=r"a\.wav: it has sound but no picture"):
        scenes(tmp_path / "a.wav")
    with pytest.raises(VireError, match=r"b\.mp4: it cannot be read"):
        scenes(tmp_path / "b.mp4")


def test_the_vocabulary_has_the_papers_size():
    assert len(set(MEDIAMILL.values())) == 101
