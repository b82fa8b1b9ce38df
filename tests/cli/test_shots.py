import csv
import json
import subprocess
import sys

import cv2
import pytest
from typer.testing import CliRunner

from tests.footage import take, texture, write_video
from vire.cli.main import build
from vire.media.container import MediaError


def vire_shots(*arguments):
    return CliRunner().invoke(build(("shots",)), ["shots", *map(str, arguments)])


def three_shots(size=(320, 180)):
    takes = [take(cv2.resize(texture(seed), size), 25, pan=1) for seed in range(3)]
    return [frame for frames in takes for frame in frames]


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    return write_video(tmp_path_factory.mktemp("shots") / "a.mp4", three_shots())


def test_json(video):
    assert json.loads(vire_shots(video, "--json").stdout) == {
        "duration": 3,
        "width": 320,
        "height": 180,
        "damage": None,
        "shots": [
            {"start": 0, "end": 1, "first_frame": 0, "last_frame": 24, "transition": None},
            {"start": 1, "end": 2, "first_frame": 25, "last_frame": 49, "transition": "cut"},
            {"start": 2, "end": 3, "first_frame": 50, "last_frame": 74, "transition": "cut"},
        ],
    }


def test_csv(video):
    rows = list(csv.DictReader(vire_shots(video, "--csv").stdout.splitlines()))
    assert [(row["start"], row["last_frame"]) for row in rows[1:]] == [("1.0", "49"), ("2.0", "74")]


def test_table(video):
    (row,) = (line for line in vire_shots(video).stdout.splitlines() if "25-49" in line)
    assert all(cell in row for cell in ("0:00:01.000", "0:00:02.000", "cut"))


@pytest.mark.parametrize(
    ("size", "codec", "pixels"),
    [
        ((64, 36), "libx264", "yuv420p"),
        ((360, 640), "libx264", "yuv420p10le"),
        ((161, 91), "ffv1", "bgr0"),
        ((160, 90), "ffv1", "gray"),
        ((160, 90), "mjpeg", "yuvj420p"),
    ],
)
def test_the_answer_is_the_same_in_any_size_and_format(tmp_path, size, codec, pixels):
    path = write_video(tmp_path / "a.mkv", three_shots(size), codec=codec, pixels=pixels)
    shots = json.loads(vire_shots(path, "--json").stdout)["shots"]
    assert [shot["first_frame"] for shot in shots] == [0, 25, 50]


def test_a_still_is_one_shot(tmp_path):
    cv2.imwrite(str(tmp_path / "a.png"), texture(1))
    (shot,) = json.loads(vire_shots(tmp_path / "a.png", "--json").stdout)["shots"]
    assert (shot["first_frame"], shot["last_frame"]) == (0, 0)


def test_an_error_names_the_file_and_the_cause(tmp_path):
    (tmp_path / "a.mp4").touch()
    error = vire_shots(tmp_path / "a.mp4").exception
    assert isinstance(error, MediaError)
    assert str(error).endswith("a.mp4: the file is empty")


def test_two_formats_at_once_are_refused(video):
    assert vire_shots(video, "--json", "--csv").exit_code == 2


def test_nothing_slow_is_imported():
    script = "import sys, vire.cli.main, vire.cli.shots; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numba", "scipy", "torch", "sqlalchemy", "pydantic"} & set(loaded)
