"""Uploads are kept apart from the library's videos, which these tests leave as they are."""

import io

import cv2
import numpy as np
import pytest
from PIL import Image

from tests.footage import take, texture, write_video
from tests.recordings import hiss, write_sound
from tests.sample_library import BLUE_SQUARE, RED_CIRCLE

UPRIGHT = texture(3)


def saved(image, kind, **options):
    output = io.BytesIO()
    image.save(output, kind, **options)
    return output.getvalue()


def turned(kind):
    """As a camera that is held on its side stores it."""
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(Image.fromarray(np.rot90(UPRIGHT)), kind, exif=exif)


def upload(server, content):
    return server.api.post("/uploads", content=content).raise_for_status().json()


def picture_of(server, added):
    jpeg = server.api.get(server.url + added["thumbnail"]).raise_for_status().content
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR_RGB)


def found_by(server, added, **more):
    return [hit["shot"] for hit in server.search(examples=[{"upload": added["id"], **more}])]


def test_a_copy_of_a_keyframe_finds_its_shot_first_by_every_feature(sample_server):
    shot = sample_server.shots("textures.mp4")[7]
    keyframe = sample_server.api.get(sample_server.url + shot["thumbnail"]).content
    added = upload(sample_server, keyframe)
    assert added["kind"] == "image"
    for feature in ("meaning", "colour", "edges"):
        assert found_by(sample_server, added, features=[feature])[0] == shot["id"], feature
    assert upload(sample_server, keyframe) == added == sample_server.get(f"/uploads/{added['id']}")


@pytest.mark.parametrize(
    "content",
    [
        *(pytest.param(turned(k), id=f"turned {k}") for k in ("JPEG", "PNG", "WEBP", "TIFF")),
        pytest.param(saved(Image.fromarray(UPRIGHT).convert("CMYK"), "JPEG"), id="CMYK"),
        pytest.param(saved(Image.fromarray(UPRIGHT).convert("CMYK"), "TIFF"), id="CMYK TIFF"),
        pytest.param(saved(Image.fromarray(UPRIGHT), "GIF"), id="GIF"),
        pytest.param(saved(Image.fromarray(UPRIGHT), "AVIF"), id="AVIF"),
        pytest.param(
            saved(Image.fromarray(UPRIGHT), "JPEG") + saved(Image.new("L", (80, 45)), "JPEG"),
            id="with a gain map",
        ),
    ],
)
def test_an_image_is_seen_as_a_viewer_shows_it(sample_server, content):
    added = upload(sample_server, content)
    assert added["kind"] == "image"
    assert cv2.absdiff(picture_of(sample_server, added), UPRIGHT).mean() < 6


@pytest.mark.parametrize(("ink", "paper"), [(0, 255), (255, 0)])
def test_a_transparent_logo_stays_visible(sample_server, ink, paper):
    logo = np.full((100, 100, 4), (ink, ink, ink, 0), np.uint8)
    logo[30:70, 30:70, 3] = 255
    seen = picture_of(sample_server, upload(sample_server, saved(Image.fromarray(logo), "PNG")))
    assert (seen[50, 50, 0], seen[5, 5, 0]) == pytest.approx((ink, paper), abs=4)


@pytest.mark.parametrize(
    ("mode", "size", "level"),
    [("L", (1, 1), 128), ("I;16", (3000, 2), 0x8080), ("L", (6000, 4000), 128)],
)
def test_grey_images_of_any_size(sample_server, mode, size, level):
    added = upload(sample_server, saved(Image.new(mode, size, level), "PNG"))
    assert picture_of(sample_server, added).mean() == pytest.approx(128, abs=3)
    assert found_by(sample_server, added)


def test_a_clip_stands_for_its_eight_longest_shots(sample_server, tmp_path):
    frames = [frame for n in range(10) for frame in take(texture(n), 10 if n in (2, 5) else 20)]
    added = upload(sample_server, write_video(tmp_path / "clip.mp4", frames).read_bytes())
    shots = [shot["id"] for shot in sample_server.shots("textures.mp4")]
    assert added["kind"] == "clip"
    assert set(found_by(sample_server, added)[:8]) == {shots[n] for n in (0, 1, 3, 4, 6, 7, 8, 9)}
    assert found_by(sample_server, added, features=["motion"])


def test_an_animated_gif_is_a_clip(sample_server):
    first, *rest = map(Image.fromarray, take(RED_CIRCLE, 10, pan=1))
    gif = saved(first, "GIF", save_all=True, append_images=rest, duration=100)
    added = upload(sample_server, gif)
    assert added["kind"] == "clip"
    assert found_by(sample_server, added)[0] == sample_server.shots("shapes.mp4")[0]["id"]


def test_what_is_no_example_is_refused_with_the_cause(sample_server, sample_folder, tmp_path):
    (tmp_path / "other.mp4").write_bytes((sample_folder / "shapes.mp4").read_bytes())
    slow = write_video(tmp_path / "long.mp4", take(texture(1, (32, 18)), 130), rate=1)
    refusals = {
        b"": "the file is empty",
        b"Dear Sir,\n" * 99: "not an image or a clip",
        b"<svg xmlns='http://www.w3.org/2000/svg'/>": "cannot be used as an example",
        f"ffconcat version 1.0\nfile {tmp_path}/other.mp4\n".encode(): "not an image or a clip",
        f"#EXTM3U\n#EXT-X-TARGETDURATION:6\n#EXTINF:6,\n{tmp_path}/other.mp4\n".encode(): "not an",
        write_sound(tmp_path / "a.wav", hiss(16_000)[None]).read_bytes(): "sound but no picture",
        slow.read_bytes(): "longer than 120 seconds",
        saved(Image.new("1", (13_000, 13_000)), "PNG"): "more than 150 megapixels",
        saved(Image.fromarray(UPRIGHT), "PNG")[:60]: "cannot be used as an example",
    }
    for content, cause in refusals.items():
        response = sample_server.api.post("/uploads", content=content)
        assert response.status_code == 422, cause
        assert cause in response.json()["detail"]


def frame(server, name, time, **more):
    asked = {"video": server.video(name)["id"], "time": time, **more}
    return server.api.post("/uploads/frame", json=asked)


def test_a_frame_is_the_one_on_show_at_its_time(sample_server):
    before, after = sample_server.shots("old.avi")
    for time, shot in ((1.999, before), (2.0, after), (4.0, after)):
        assert (
            found_by(sample_server, frame(sample_server, "old.avi", time).json())[0] == shot["id"]
        )
    assert (
        frame(sample_server, "old.avi", 1.97).json() == frame(sample_server, "old.avi", 1.99).json()
    )


def test_a_region_is_cut_from_the_frame(sample_server):
    region = {"x": 0.25, "y": 0.5, "width": 0.5, "height": 0.5}
    seen = picture_of(sample_server, frame(sample_server, "shapes.mp4", 3, region=region).json())
    assert cv2.absdiff(seen, BLUE_SQUARE[90:, 80:240]).mean() < 6
    speck = {"x": 0.9999, "y": 0, "width": 1e-9, "height": 1e-9}
    assert frame(sample_server, "circle.png", 0, region=speck).json()["kind"] == "image"


def test_a_frame_that_does_not_exist_is_refused(sample_server):
    assert "ends at 4.000" in frame(sample_server, "old.avi", 5).json()["detail"]
    region = {"x": 0.6, "y": 0, "width": 0.5, "height": 1}
    assert "outside" in frame(sample_server, "old.avi", 1, region=region).json()["detail"]
    gone = sample_server.api.get(f"/uploads/{'0' * 32}")
    assert gone.status_code == 404
    assert "Add the image or clip again" in gone.json()["detail"]
