"""Topics are kept apart from the library's videos, and each test deletes its own."""

import io
import json

import av
import cv2
import numpy as np
import pytest

from tests.footage import texture, write_video
from tests.sample_library import BLUE_SQUARE, GREEN_TRIANGLE, RED_CIRCLE, shots_of

XML = """<videoTopics>
<videoTopic num="0101"><textDescription text="Find shots of a blue square"/>
  <imageExample src="http://example.org/pictures/Square.PNG"/>
  <imageExample src="lost.jpg"/>
  <videoExample src="SHAPES.mpg" start="00m02.000s" stop="00m04.000s"/>
</videoTopic>
<videoTopic num="0102"><textDescription text="Find shots of a green triangle"/>
  <imageExample src="circle.PNG"/>
  <videoExample src="reel.mp4" start="00m02.000s" stop="00m03.000s"/>
  <videoExample src="old.avi" start="10m00.000s" stop="10m03.000s"/>
</videoTopic>
</videoTopics>"""


@pytest.fixture
def server(sample_server):
    yield sample_server
    for each in sample_server.get("/topic-sets")["sets"]:
        sample_server.api.delete(f"/topic-sets/{each['id']}").raise_for_status()


def send(server, method, path, **body):
    return server.api.request(method, path, json=body).raise_for_status().json()


def imported(server, content, **asked):
    return server.api.post("/topic-sets/import", params={"name": "t"} | asked, content=content)


def new_topic(server, **fields):
    path = f"/topic-sets/{send(server, 'POST', '/topic-sets', name='Mine')['id']}/topics"
    return f"{path}/{send(server, 'POST', path, **fields)['id']}"


def frames_in(content):
    with av.open(io.BytesIO(content)) as container:
        return [
            (frame.time, frame.to_ndarray(format="rgb24")) for frame in container.decode(video=0)
        ]


def is_like(image, other):
    return np.abs(image.astype(int) - other).mean() < 6


def test_the_command_finds_examples_beside_the_file_and_in_the_library(server, tmp_path):
    (tmp_path / "Images").mkdir()
    cv2.imwrite(str(tmp_path / "Images" / "square.png"), BLUE_SQUARE[..., ::-1])
    write_video(tmp_path / "REEL.MP4", shots_of(texture(90), GREEN_TRIANGLE, texture(91)))
    (tmp_path / "2003.xml").write_text(XML)
    whole = server.vire.json("topics", "import", tmp_path / "2003.xml")
    assert whole["not_found"] == {
        "lost.jpg": "not found",
        "old.avi": "the library's file of this name ends after 4.0 seconds",
    }
    (image, clip), (still, cut) = (topic["examples"] for topic in whole["topics"])
    _, square, triangle = (shot["id"] for shot in server.shots("shapes.mp4"))
    assert (clip["kind"], clip["shot"]) == ("clip", square)
    assert (still["kind"], still["shot"]) == ("image", server.shots("circle.png")[0]["id"])
    assert server.search(examples=[{"upload": image["upload"]}])[0]["shot"] == square
    assert server.search(examples=[{"upload": cut["upload"]}])[0]["shot"] == triangle

    path = f"/topic-sets/{whole['id']}/topics"
    jpeg = server.api.get(f"{path}/101/examples/0").content
    assert is_like(cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR_RGB), BLUE_SQUARE)
    frames = frames_in(server.api.get(f"{path}/102/examples/1").content)
    assert len(frames) == 25
    assert all(is_like(frame, GREEN_TRIANGLE) for _, frame in frames)

    assert "missing: lost.jpg" in server.vire("topics", "show", "2003").stdout
    server.vire("topics", "export", "2003", tmp_path / "out.csv")
    again = imported(server, (tmp_path / "out.csv").read_bytes()).json()
    assert [topic["text"] for topic in again["topics"]] == [t["text"] for t in whole["topics"]]
    assert again["topics"][0]["examples"] == [clip]
    server.vire("topics", "delete", "2003")
    assert server.vire("topics", "list").stdout == "t: 2 topics\n"


def test_a_target_is_shown_as_a_clip_that_begins_at_zero_and_holds_nothing_else(server):
    shot = server.shots("shapes.mp4")[1]
    topic = new_topic(server, text="This one", target={"shot": shot["id"]})
    clip = server.api.get(f"{topic}/target").raise_for_status()
    frames = frames_in(clip.content)
    assert (frames[0][0], len(frames)) == (0, 50)
    assert all(is_like(frame, BLUE_SQUARE) for _, frame in frames)
    assert b"shapes" not in clip.content
    assert send(server, "PATCH", topic, text="Another")["target"]["shot"] == shot["id"]
    assert send(server, "PATCH", topic, target=None)["target"] is None
    assert server.api.get(f"{topic}/target").status_code == 404


def test_json_carries_everything_and_an_import_replaces_only_when_asked(server):
    first, second, _ = ({"shot": shot["id"]} for shot in server.shots("shapes.mp4"))
    topic = new_topic(server, id="å 7", text='=Zwölf, "Boote"', target=first)
    png = cv2.imencode(".png", RED_CIRCLE[..., ::-1])[1].tobytes()
    server.api.post(f"{topic}/examples/file?name=red.png", content=png).raise_for_status()
    written = send(server, "POST", f"{topic}/examples", examples=[second, second])
    assert [each["name"] for each in written["examples"]] == ["red.png", "shapes.mp4"]
    exported = server.api.get(f"{topic.partition('/topics/')[0]}/export").content
    assert imported(server, exported).json()["topics"] == [written]
    assert "already has a topic å 7" in imported(server, exported).json()["detail"]
    plain = json.dumps({"topics": [{"id": "å 7", "text": "New"}]}).encode("utf-16")
    [replaced] = imported(server, plain, replace=True).json()["topics"]
    assert (replaced["text"], replaced["target"]) == ("New", written["target"])


def test_topics_keep_their_order_and_new_ones_get_the_next_number(server):
    made = imported(server, b"9 boats\n10 cars\n2 dogs").json()
    path = f"/topic-sets/{made['id']}"
    assert send(server, "POST", f"{path}/topics")["id"] == "11"
    send(server, "PATCH", f"{path}/topics/9", id="99")
    assert server.api.patch(f"{path}/topics/10", json={"id": "2"}).is_client_error
    server.api.delete(f"{path}/topics/2").raise_for_status()
    assert [topic["id"] for topic in server.get(path)["topics"]] == ["99", "10", "11"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"1 boats\n1 cars", "two topics numbered 1"),
        (b"id,text\na/b,boats", "topic a/b: id"),
        (b'{"topics": [{"id": "1"}, {"id": "1"}]}', "same id"),
        (b'{"topics": [{"id": "1", "txt": ""}]}', "txt: unknown field"),
        (b"{nothing", "JSON"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause_and_leaves_no_set(server, content, cause):
    answer = imported(server, content)
    assert answer.is_client_error
    assert cause in answer.json()["detail"]
    assert server.get("/topic-sets")["sets"] == []
