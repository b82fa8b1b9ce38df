import pytest

from vire.media.subtitles.reading import read_subtitle_file


@pytest.fixture
def read(tmp_path):
    """Saves text or bytes as a subtitle file and reads it."""

    def read(content, name="film.srt"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_subtitle_file(path)

    return read
