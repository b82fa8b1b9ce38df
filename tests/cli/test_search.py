import json

import pytest
from typer.testing import CliRunner

from tests.commands import Vire
from vire.cli import search as command
from vire.cli.main import build
from vire.search.query import Filters, Query


@pytest.fixture
def asked(monkeypatch):
    """The query that some arguments stand for."""

    def run(*arguments, input=None):
        sent = []
        monkeypatch.setattr(command, "answer", lambda fields, _: sent.append(fields) or {})
        result = CliRunner().invoke(build(("search",)), ["search", "--json", *arguments], input)
        assert result.exit_code == 0, result.output
        return Query.model_validate(sent[0])

    return run


def test_every_field_of_rest_has_an_option(asked):
    options = """boat --picture=sea --words=ahoy --words-in=speech --concept=road=0
        --example=8:colour,edges --relevant=1,2 --irrelevant=3 --then=storm --within=5
        --then={"words":"help"} --video=4 --folder=/trip --catalogue=rights=free
        --catalogue=rights=ours --recorded=1971..1972-06 --duration=4.. --video-duration=..60
        --faces=2 --only=animal --seen=5,6 --fusion=borda --weight=colour=0 --group-by=scene --fold
        --limit=3 --offset=1"""
    query = asked(*options.split())
    assert query.model_fields_set == set(Query.model_fields)
    assert query.filters.model_fields_set == set(Filters.model_fields)
    assert query.model_dump(mode="json", exclude_defaults=True) == {
        "text": "boat",
        "picture": "sea",
        "words": "ahoy",
        "words_in": "speech",
        "concepts": {"road": 0},
        "examples": [{"shot": 8, "features": ["colour", "edges"]}],
        "feedback": {"relevant": [1, 2], "irrelevant": [3]},
        "then": [{"text": "storm", "within": 5}, {"words": "help", "within": 5}],
        "filters": {
            "videos": [4],
            "folder": query.filters.folder,
            "catalogue": {"rights": ["free", "ours"]},
            "recorded": {"min": "1971-01-01", "max": "1972-06-30"},
            "duration": {"min": 4},
            "video_duration": {"max": 60},
            "faces": {"min": 2, "max": 2},
            "concepts": {"animal": 1},
            "seen": [5, 6],
        },
        "fusion": "borda",
        "weights": {"colour": 0},
        "group_by": "scene",
        "fold": True,
        "limit": 3,
        "offset": 1,
    }


def test_options_add_to_a_stated_query(asked, tmp_path):
    stated = json.dumps({"text": "café", "limit": 7, "filters": {"faces": 1}}, ensure_ascii=False)
    (tmp_path / "q.json").write_text(stated, encoding="utf-16")
    expected = Query(text="café", limit=2, filters={"faces": 1, "seen": [3]})
    for given in (stated, str(tmp_path / "q.json"), "-"):
        assert asked("--query", given, "--limit=2", "--seen=3", input=stated) == expected


def test_options_lengthen_the_lists_of_a_stated_query(asked):
    stated = json.dumps({"examples": [{"shot": 1}], "filters": {"seen": [2], "videos": [9]}})
    expected = Query(examples=[{"shot": 1}, {"shot": 3}], filters={"seen": [2, 4], "videos": [9]})
    assert asked("--query", stated, "--example=3", "--seen=4") == expected


def test_it_asks_the_running_server(sample_server, tmp_path):
    shot = sample_server.shots("shapes.mp4")[1]["id"]
    image = tmp_path / "a:b.jpg"
    image.write_bytes(sample_server.api.get(f"/shots/{shot}/thumbnail").content)
    # With an empty cache and no way to fill it, only the server could read the description.
    stranded = Vire(
        **sample_server.vire.environment, VIRE_CACHE=tmp_path, HF_HOME=tmp_path, HF_HUB_OFFLINE=1
    )
    assert stranded.json("search", "a circle")["hits"] == sample_server.search(text="a circle")
    lines = stranded("search", f"--example-file={image}:meaning", "--then=a shape").stdout
    first, then = (line.split() for line in lines.splitlines()[1:3])
    assert (first[1], first[4:6], then[0]) == (str(shot), ["meaning", "#1"], "then")


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ([], 1, "say what to find"),
        (["--concept=dragons"], 1, "no concept 'dragons'"),
        (["--query={"], 1, "not valid JSON"),
        (["a", "--duration=2-10"], 2, "2..10"),
        (["--example=8:color"], 2, "features"),
        (["a", "--within=3"], 2, "belongs to a --then"),
        (["--example-file=nowhere.png"], 1, "nowhere.png"),
    ],
)
def test_mistakes_are_named(sample_server, arguments, status, cause):
    assert cause in sample_server.vire("search", *arguments, status=status).stderr
