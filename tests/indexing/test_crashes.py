"""A file on which the decoder really crashes or hangs, in real workers."""

import os

import pytest
from sqlalchemy import text

from tests.commands import Vire
from tests.recordings import hiss, write_sound
from vire.indexing.scans.scan import Scan
from vire.store.jobs import stages

# Python runs this at the start of every process. The fatal file waits until a neighbour is in
# hand, and the first neighbour stays in hand until the worker has gone.
SABOTAGE = """
import ctypes, os, pathlib, sys, time

if "vire.indexing.workers.worker" in sys.orig_argv:
    import av

    # On a cold machine these take longer than the patience, which is meant for the file alone.
    import vire.concepts.faces.counting
    import vire.indexing.extraction.picture.analysis, vire.models.picture.cpu

    notes, honest = pathlib.Path(__file__).parent, av.open

    def sabotaged(file, *arguments, **options):
        if not file.peek(5).startswith(b"FATAL"):
            if not (notes / "neighbour").exists():
                (notes / "neighbour").touch()
                time.sleep(3600)
            return honest(file, *arguments, **options)
        while not (notes / "neighbour").exists():
            time.sleep(0.01)
        with (notes / "strikes").open("a") as strikes:
            strikes.write("x")
        {fault}

    av.open = sabotaged
"""


@pytest.mark.parametrize(
    ("fault", "patience", "cause"),
    [
        ("ctypes.string_at(0)", 300, "it crashed the worker twice (SIGSEGV)"),
        ("time.sleep(3600)", 6, "it made no progress for 6 seconds, twice"),
    ],
)
def test_it_fails_alone_and_is_left_until_it_changes(database, tmp_path, fault, patience, cause):
    footage, fatal = tmp_path / "footage", tmp_path / "footage" / "a-fatal.wav"
    footage.mkdir()
    fatal.write_bytes(b"FATAL")
    for seed in (1, 2):
        write_sound(footage / f"neighbour-{seed}.wav", hiss(8000, seed=seed))
    (tmp_path / "sitecustomize.py").write_text(SABOTAGE.format(fault=fault))
    paths = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))
    vire = Vire(PYTHONPATH=paths, VIRE_STALL_SECONDS=patience)
    report = vire("index", footage, "--stages=picture", status=1)
    assert [line for line in report.stderr.splitlines() if "failed" in line] == [
        f"failed: {fatal} (picture): {cause}"
    ]
    # A job that was queued before the first crash has company again, so its crash proves nothing.
    assert (tmp_path / "strikes").read_text() in ("xx", "xxx")
    assert pictures(database) == ["failed", "done", "done"]
    Scan(database, ["picture"]).run([footage])
    assert pictures(database) == ["failed", "done", "done"]
    if patience == 6:
        Scan(database, ["picture"], retry=True).run([footage])
    else:
        os.utime(write_sound(fatal, hiss(8000)), (1e9, 1e9))
        Scan(database, ["picture"]).run([footage])
    assert sorted(pictures(database)) == ["done", "done", "pending"]


def test_no_file_fails_for_a_crash_that_it_shared(database, tmp_path):
    for seed in (1, 2):
        os.utime(write_sound(tmp_path / f"{seed}.wav", hiss(800, seed=seed)), (1e9, 1e9))
    videos = sorted(Scan(database, ["picture"]).run([tmp_path]).video_ids)
    for in_hand in (videos, videos, videos, videos[:1]):
        assert pictures(database) == ["pending", "pending"]
        with database.write() as connection:
            for video in in_hand:
                stages.claim_stage(connection, video, "picture", worker=1)
            stages.record_crash(connection, 1, "it crashed")
    assert pictures(database) == ["failed", "pending"]


def pictures(database):
    query = text("SELECT state FROM stages WHERE name = 'picture' ORDER BY video_id")
    with database.read() as connection:
        return list(connection.scalars(query))
