import json

import pytest
from fastapi.testclient import TestClient

from tests.catalogued import Catalogued
from vire.concepts.vocabulary import Vocabulary
from vire.search.live import LiveSnapshot
from vire.search.scope import Scope
from vire.web.app import create_app
from vire.web.context import reader_scope


@pytest.fixture
def held(database, tmp_path):
    held = Catalogued(database, tmp_path)
    held.add("news/clip10.mp4", 3, title="Flood", rights="BBC", recorded="1971-08")
    held.add("news/Clip2.mp4", 1, {"title": "Tag"}, rights="bbc", external_id="É7")
    held.add("home/zoo.mp4", 2, rights="own", recorded="1940")
    return held


@pytest.fixture
def api(held):
    app = create_app(LiveSnapshot(held.database, Vocabulary))
    return TestClient(app, base_url="http://localhost/api/v1")


def test_finding_and_sorting_videos(api, held):
    def listed(**parameters):
        page = api.get("/videos", params=parameters).json()
        return [video["id"] for video in page["videos"]], page["total"]

    assert listed() == ([1, 2, 3], 3)
    assert listed(sort="name") == ([2, 1, 3], 3)
    assert listed(sort="recorded") == ([3, 1, 2], 3)
    assert listed(sort="duration", order="desc", offset=1, limit=1) == ([3], 3)
    assert listed(external_id="é7") == ([2], 1)
    assert listed(folder=str(held.folder / "news"), limit=1) == ([1], 2)
    assert listed(q="FLOO") == listed(q="news/clip1") == ([1], 1)
    assert listed(q="%") == listed(q="\0") == ([], 0)
    assert api.get("/videos", params={"folder": "news"}).status_code == 422


def test_editing(api):
    edit = {
        "external_id": None,
        "fields": {"Title": None, "Place": " Oslo ", "recorded": "Aug 1971"},
    }
    assert api.patch("/videos/2/catalogue", json=edit).json() == {
        "external_id": None,
        "fields": {"place": "Oslo", "rights": "bbc"},
        "recorded": {"date": "1971-08", "source": "catalogue"},
    }
    undated = api.patch("/videos/2/catalogue", json={"fields": {"recorded": None}}).json()
    assert undated["recorded"]["source"] == "file"
    assert (
        api.get("/videos/2").json()["catalogue"] == api.get("/videos/2/catalogue").json() == undated
    )
    for fields in ({"recorded": "1/2/2020"}, {"recorded": "soon"}, {" ": "x"}, {"path": "x"}):
        assert api.patch("/videos/2/catalogue", json={"fields": fields}).status_code == 422
    assert api.patch("/videos/9/catalogue", json={}).status_code == 404


def test_fields_import_and_export(api):
    fields = api.get("/catalogue/fields").json()["fields"]
    assert fields[0] == {"name": "rights", "videos": 3, "values": ["BBC", "own"]}
    assert [field["name"] for field in fields] == ["rights", "title", "external_id"]
    done = api.post("/catalogue/import?key=Reel", content="reel;title\nzoo;=x\nnone;y\n").json()
    assert done["updated"] == 1
    assert done["unmatched"] == ['line 3: no video in the library is known as "none"']
    assert api.get("/catalogue?format=csv").text.endswith("zoo.mp4,,1940,catalogue,'=x,own\n")
    assert api.get("/catalogue").json()["videos"][2]["title"] == "=x"
    assert "workbook" in api.post("/catalogue/import", content=b"PK\3\4").json()["detail"]


def test_a_scope_can_hide_the_catalogue(api):
    hidden = Scope(hidden_fields=frozenset({"catalogue", "path"}))
    api.app.dependency_overrides[reader_scope] = lambda: hidden
    assert api.get("/catalogue").status_code == api.get("/catalogue/fields").status_code == 404
    totals = [api.get("/videos", params={"q": q}).json()["total"] for q in ("flood", "news", "zoo")]
    assert totals == [0, 0, 1]


def test_the_commands(held, vire, tmp_path):
    (tmp_path / "list.csv").write_text("path,title\nhome/zoo.mp4,Zoo\nnone.mp4,x\n")
    done = vire("catalogue", "import", tmp_path / "list.csv", status=1)
    assert (done.stdout, "line 3" in done.stderr) == ("Updated 1 video; left out 1 row.\n", True)
    assert vire.json("catalogue", "set", "zoo", "rights=", "note=a=b")["note"] == "a=b"
    assert "Flood" in vire("catalogue", "show", "1").stdout
    exported = json.loads(vire("catalogue", "export", "--json").stdout)["videos"][2]
    assert (exported["title"], "rights" in exported) == ("Zoo", False)
