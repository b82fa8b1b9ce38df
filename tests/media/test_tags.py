import av
import pytest
from PIL import ExifTags, Image

from tests.footage import texture
from vire.media.tags import read_tags

UTC = "2019-05-31T21:30:00.000000Z"


def tagged(path, tags, seed=1):
    options = {"movflags": "use_metadata_tags"} if path.suffix == ".mov" else {}
    with av.open(str(path), "w", options=options) as container:
        container.metadata.update(tags)
        stream = container.add_stream("mpeg2video", 25)
        stream.width, stream.height = 320, 180
        for _ in range(5):
            container.mux(stream.encode(av.VideoFrame.from_ndarray(texture(seed), format="rgb24")))
        container.mux(stream.encode())
    return path


@pytest.mark.parametrize("suffix", ["mp4", "mov", "mkv"])
def test_descriptive_tags_are_kept_and_technical_ones_left_out(tmp_path, suffix):
    file = tagged(tmp_path / f"a.{suffix}", {"title": "Café", "comment": "x", "creation_time": UTC})
    assert read_tags(file, False) == {
        "title": "Café",
        "comment": "x",
        "recorded": "2019-05-31T21:30:00Z",
    }


def test_mxf_has_a_date_and_no_noise(tmp_path):
    file = tagged(tmp_path / "a.mxf", {"creation_time": UTC})
    assert read_tags(file, False) == {"recorded": "2019-05-31T21:30:00Z"}


def test_the_cameras_local_time_comes_first(tmp_path):
    tags = {"com.apple.quicktime.creationdate": "2019-06-01T06:30:00+0900", "creation_time": UTC}
    assert read_tags(tagged(tmp_path / "a.mov", tags), False) == {
        "recorded": "2019-06-01T06:30:00+09:00"
    }


@pytest.mark.parametrize("zero", ["1970-01-01T00:00:07Z", "1904-01-01T00:00:00Z"])
def test_a_clock_that_was_never_set_gives_no_date(tmp_path, zero):
    assert read_tags(tagged(tmp_path / "a.mkv", {"creation_time": zero}), False) == {}


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "heic"])
def test_a_still_has_its_exif(tmp_path, suffix):
    exif, file = Image.Exif(), tmp_path / f"a.{suffix}"
    exif[ExifTags.Base.Artist] = "Zoë".encode()
    exif[ExifTags.Base.DateTime] = "2024:01:01 00:00:00"
    exif.get_ifd(ExifTags.IFD.Exif).update({36867: "2019:05:31 23:30:00", 36881: "+02:00"})
    if suffix == "heic":
        file.write_bytes(b"\0\0\0\x18ftypheic" + bytes(100) + exif.tobytes())
    else:
        Image.fromarray(texture(1)).save(file, exif=exif)
    assert read_tags(file, True) == {"artist": "Zoë", "recorded": "2019-05-31T23:30:00+02:00"}
