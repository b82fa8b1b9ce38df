import json
from xml.etree.ElementTree import parse

import cv2
import pytest
from typer.testing import CliRunner

from tests.commands import Vire
from tests.footage import take, texture, write_video
from tests.sample_library import BLUE_SQUARE, GREEN_TRIANGLE, RED_CIRCLE, shots_of
from vire.cli.trec import trec
from vire.errors import VireError
from vire.evaluation.runs import read_run

TOPICS = """<videoTopics>
<videoTopic num="0101"><textDescription text="Find shots of a red circle on a road"/>
 <imageExample src="http://example.org/CIRCLE.PNG"/>
 <videoExample src="Training.mpg" start="0m2.5s" stop="0m3.5s"/></videoTopic>
<videoTopic num="0102"><textDescription text="Find shots of a green triangle"/>
 <videoExample src="SHAPES.mpg" start="0m3.9s" stop="0m6s"/></videoTopic>
</videoTopics>"""
ASR = """<AudioDoc><SegmentList><SpeechSegment stime="0" etime="9" lang="eng">
<Word stime="1.0" dur="0.5"> circles </Word><Word stime="30" dur="0.5"> triangle </Word>
</SpeechSegment></SegmentList></AudioDoc>"""
ALL = {"shot1_1", "shot1_2", "shot1_3", "shot2_1", "shot2_2"}


@pytest.fixture(scope="module")
def collection(new_database, tmp_path_factory):
    """Two videos with master shots, and one without."""
    folder, address = tmp_path_factory.mktemp("collection"), new_database()
    for name in ("videos", "msb", "asr", "topics/images"):
        (folder / name).mkdir(parents=True)
    write_video(folder / "videos/shapes.mp4", shots_of(RED_CIRCLE, BLUE_SQUARE, GREEN_TRIANGLE))
    write_video(folder / "videos/talk.mp4", take(texture(1), 200), rate=5)
    write_video(folder / "videos/extra.mp4", take(RED_CIRCLE, 10))
    write_video(folder / "topics/training.mp4", shots_of(texture(5), BLUE_SQUARE, texture(6)))
    cv2.imwrite(str(folder / "topics/images/circle.png"), RED_CIRCLE[..., ::-1])
    texts = {
        "list.txt": "1 shapes.mpg\n2 talk.mpg\n",
        "msb/1.msb": "Shots\n0 49\n50 99\n100 149\n",
        "msb/TALK.msb": "Shots\n0 19\n20 199\n",
        "asr/talk.xml": ASR,
        "topics/topics.xml": TOPICS,
    }
    for name, text in texts.items():
        (folder / name).write_text(text)
    given = [
        f"--{o}={folder / n}"
        for o, n in (("shots", "msb"), ("asr", "asr"), ("collection", "list.txt"))
    ]
    done = Vire(VIRE_DATABASE_URL=address)(
        "trec", "index", folder / "videos", *given, "--stages=picture"
    )
    assert "1 video without master shots, which runs leave out: extra.mp4" in done.stderr
    return folder, address


@pytest.fixture
def command(collection, monkeypatch):
    """In this process, where the networks stay loaded."""
    monkeypatch.chdir(collection[0])
    monkeypatch.setenv("VIRE_DATABASE_URL", collection[1])

    def run(*arguments, status=0):
        done = CliRunner().invoke(trec, list(map(str, arguments)), catch_exceptions=False)
        assert done.exit_code == status, done.output
        return done

    return run


def ranked(done):
    return read_run(done.stdout.encode()).rankings


@pytest.mark.parametrize(
    ("config", "first", "second"),
    [
        ("M5", {"shot2_1"}, "shot2_2"),
        ("M6", {"shot1_1"}, "shot1_3"),
        ("m7", {"shot1_1", "shot1_2"}, "shot1_3"),
        ("full", {"shot1_1"}, "shot1_3"),
    ],
)
def test_presets_rank_each_master_shot_once(command, config, first, second):
    found = ranked(command("run", "topics/topics.xml", "--config", config))
    assert (set(found["101"][: len(first)]), found["102"][0]) == (first, second)
    assert set(found["101"]) == set(found["102"]) == ALL


def test_the_papers_combinations(command):
    together = ranked(command("run", "topics/topics.xml", "-c", "M8"))
    assert together["102"].index("shot2_2") < together["102"].index("shot2_1")
    done = command("run", "topics/topics.xml", "-c", "M9")
    assert "topic 101 has the concepts {road: 1}" in done.stderr
    assert ranked(done)["102"][0] == "shot1_3"


def test_a_file_gives_a_persons_choices(command, tmp_path):
    file = tmp_path / "mine.yaml"
    file.write_text("base: M6\ntopics: {101: {example: 2}}")
    assert ranked(command("run", "topics/topics.xml", "-c", file))["101"][0] == "shot1_2"
    file.write_text("base: M5\nfill: no\ntopics: {101: {text: triangles}}")
    assert ranked(command("run", "topics/topics.xml", "-c", file))["101"][0] == "shot2_2"


def test_a_stored_set_is_run_like_a_file(command, collection):
    (file := collection[0] / "topics/stored.xml").write_text(TOPICS.replace("Training", "lost"))
    Vire(VIRE_DATABASE_URL=collection[1])("topics", "import", file)
    for config, status in (("M6", 0), ("M8", 1)):
        done = command("run", "--set", "Stored", "-c", config, status=status)
        assert ranked(done) == ranked(command("run", file, "-c", config, status=status))
    assert "topic 101 goes without lost.mpg" in done.stderr
    command("run", status=2)
    command("run", "topics/topics.xml", "--set", "stored", status=2)
    with pytest.raises(VireError, match="no topic set named 'other'"):
        command("run", "--set", "other")


def test_what_is_left_out_is_named(command, tmp_path):
    (file := tmp_path / "topics.csv").write_text("id,text,clips\n1,,lost.mp4;talk.mp4\n2,dogs,\n")
    done = command("run", file, "-c", "M7", "--depth=2", status=1)
    assert "topic 1 goes without lost.mp4" in done.stderr
    assert "topic 2 is left out" in done.stderr
    assert {topic: set(own) for topic, own in ranked(done).items()} == {"1": {"shot2_1", "shot2_2"}}


def test_from_captions_to_a_score(command, tmp_path):
    captions, topics, qrels, run = (tmp_path / name for name in ("c.csv", "t.csv", "q", "run.xml"))
    captions.write_text("video,text,start,end\nshapes,a blue square,2,4\nextra,a circle,,\n")
    command("qrels", captions, "--topics", topics, "-o", qrels)
    assert qrels.read_text() == "1 0 shot1_2 1\n2 0 shotextra_1 1\n"
    command("run", topics, "-o", run, "--folder=videos", "--attribute", "pid=Oulu")
    assert parse(run).getroot().tag == "videoAdhocSearchResults"
    scores = json.loads(command("score", qrels, run, "--json").stdout)
    assert (scores["all"]["runid"], scores["all"]["num_rel_ret"]) == ("Oulu", 2)
    assert scores["topics"]["1"]["map"] == 1
    with pytest.raises(VireError, match="exists"):
        command("run", topics, "-o", run)
    with pytest.raises(VireError, match="never overwritten"):
        command("run", topics, "-o", "videos/talk.mp4", "--force")


def test_concept_runs(command):
    found = ranked(command("concepts"))
    assert set(found["1"]) == set(found["16"]) == ALL
    done = command("concepts", "road", "--nist", "--format=xml", "--depth=3")
    assert ranked(done) == {"15": found["5"][:3]}


def test_nothing_is_indexed_by_a_faulty_reference(command, tmp_path):
    write_video(tmp_path / "new.mp4", take(texture(9), 5))
    (tmp_path / "new.msb").write_text("0 2\n4 3\n")
    with pytest.raises(VireError, match="Nothing was indexed"):
        command("index", tmp_path, "--shots", tmp_path)
    with pytest.raises(VireError, match="for none of the videos"):
        command("index", tmp_path, "--shots=msb")
