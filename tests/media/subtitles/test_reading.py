import os
import sys
from fractions import Fraction

import av
import numpy as np
import pytest
from av.stream import Discard

from vire.media.container import open_container
from vire.media.subtitles import streams
from vire.media.subtitles.reading import read_subtitles
from vire.progress import unreported

HELLO = "1\n00:00:01,000 --> 00:00:02,000\nHello there\n"
ASS = "[Script Info]\n[Events]\nDialogue: 0,0:00:01.00,0:00:02.00,A,Al,0,0,0,,{\\i1}a, b"


def save(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def make_video(folder, tracks=(), start=0):
    """Four seconds from `start` on, with a stream for each (file name, text, language)."""
    path = folder / "film.mkv"
    with av.open(str(path), "w") as output:
        video = output.add_stream("mpeg4", rate=1, width=32, height=32)
        packets = []
        sources = [av.open(str(save(folder / name, text))) for name, text, _ in tracks]
        for source, (*_, language) in zip(sources, tracks, strict=True):
            stream = output.add_stream_from_template(source.streams[0])
            stream.metadata["language"] = language
            for packet in source.demux():
                if packet.size:
                    packet.pts = packet.dts = packet.pts + int(start / packet.time_base)
                    packet.stream = stream
                    packets.append(packet)
        for second in range(4):
            frame = av.VideoFrame.from_ndarray(np.zeros((32, 32, 3), np.uint8))
            frame.pts, frame.time_base = start + second, Fraction(1)
            packets += video.encode(frame)
        output.mux(sorted(packets + video.encode(), key=lambda p: p.pts * p.time_base))
        for source in sources:
            source.close()
    return path


def test_streams_and_files_in_several_languages(tmp_path):
    voiced = "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Bo>Guten <00:01.500>Tag\n"
    tracks = [("a.srt", HELLO, "eng"), ("a.vtt", voiced, "ger"), ("a.ass", ASS, "und")]
    french = save(tmp_path / "Subs" / "French.srt", HELLO.replace("Hello there", "Salut"))
    subtitles = read_subtitles(make_video(tmp_path, tracks), [french], 0)
    assert [(s.track, s.language, s.speaker, s.text, s.marks) for s in subtitles.segments] == [
        ("Subs/French.srt", "fr", None, "Salut", ()),
        ("Subtitle track 1 (en)", "en", None, "Hello there", ()),
        ("Subtitle track 2 (de)", "de", "Bo", "Guten Tag", ((0, 1), (6, 1.5))),
        ("Subtitle track 3", None, "Al", "a, b", ()),
    ]
    assert subtitles.problems == []


@pytest.mark.parametrize(
    ("origin", "times"), [(10, (1, 2)), (10.25, (0.75, 1.75)), (11.5, (0, 0.5))]
)
def test_times_count_from_the_first_picture(tmp_path, origin, times):
    video = make_video(tmp_path, [("a.srt", HELLO, "eng")], start=10)
    sidecar = save(tmp_path / "film.srt", HELLO.replace("Hello", "Hi"))
    segments = read_subtitles(video, [sidecar], origin).segments
    assert [(s.start, s.end) for s in segments] == [times, times]


def test_copies_count_once_and_keep_what_each_knows(tmp_path):
    video = make_video(tmp_path, [("a.srt", HELLO, "eng")])
    voiced = "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Al>Hello\nthere\n"
    sidecars = [save(tmp_path / "film.srt", HELLO), save(tmp_path / "film.vtt", voiced)]
    (segment,) = read_subtitles(video, sidecars, 0).segments
    assert (segment.track, segment.language, segment.speaker) == ("film.vtt", "en", "Al")


def test_bad_files_are_reported_and_the_rest_read(tmp_path):
    sidecars = [
        save(tmp_path / "film.de.srt", "Nothing timed"),
        save(tmp_path / "film.en.srt", HELLO + "\n2\n00:00:03,000 --> 00:0x\nLost\n"),
        tmp_path / "film.fr.srt",
    ]
    subtitles = read_subtitles(make_video(tmp_path), sidecars, 0)
    assert [segment.text for segment in subtitles.segments] == ["Hello there"]
    assert subtitles.problems == [
        "film.de.srt: it holds no SRT, WebVTT, ASS, SSA or TTML subtitles",
        "film.en.srt: the cue at line 6 cannot be read",
        "film.fr.srt: it cannot be read: No such file or directory",
    ]


def test_files_are_read_though_the_video_is_not(tmp_path):
    video = save(tmp_path / "film.mp4", "")
    subtitles = read_subtitles(video, [save(tmp_path / "film.srt", HELLO)], 5)
    assert [segment.start for segment in subtitles.segments] == [1]
    assert subtitles.problems == ["film.mp4: the file is empty"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_names_that_are_not_text_get_storable_and_distinct_labels(tmp_path):
    sidecars = [
        save(tmp_path / os.fsdecode(name), HELLO + word)
        for name, word in [(b"\xe9.srt", "you"), (b"\xe8.srt", "me")]
    ]
    segments = read_subtitles(make_video(tmp_path), sidecars, 0).segments
    assert [segment.track for segment in segments] == ["\ufffd.srt", "\ufffd.srt #2"]


def test_a_file_without_subtitles_is_not_demuxed(tmp_path):
    with open_container(make_video(tmp_path)) as container:
        assert streams.read_streams(container, [], unreported) == []
        assert sum(bool(packet.size) for packet in container.demux()) == 4


def test_other_streams_are_discarded(tmp_path):
    with open_container(make_video(tmp_path, [("a.srt", HELLO, "eng")])) as container:
        assert len(streams.read_streams(container, [], unreported)) == 1
        assert container.streams.video[0].discard == Discard.all


def test_a_stream_past_the_limit_is_reported(tmp_path, monkeypatch):
    monkeypatch.setattr(streams, "MOST_BYTES", 5)
    subtitles = read_subtitles(make_video(tmp_path, [("a.srt", HELLO, "eng")]), [], 0)
    assert subtitles.segments == []
    assert subtitles.problems == ["Subtitle track 1 (en): it is larger than the limit of 32 MB"]


def test_other_text_streams_are_left_to_ffmpeg(tmp_path):
    microdvd = "{1}{1}25\n{25}{50}{y:i}One, two|three\n{50}{75}Four\n{75}{100}Five\n"
    segments = read_subtitles(save(tmp_path / "film.sub", microdvd), [], 0).segments
    assert (segments[0].start, segments[0].end, segments[0].text) == (1, 2, "One, two three")


def test_mp4_timed_text(tmp_path):
    samples = [b"\0\2Hi\0\0\0\x0astyl\0\0", b"\0\0", b"\0\6\xfe\xff" + "日本".encode("utf-16-be")]
    with av.open(str(tmp_path / "film.mp4"), "w") as output:
        stream = output.add_mux_stream("mov_text")
        stream.time_base = Fraction(1, 1000)
        for second, sample in enumerate(samples):
            packet = av.Packet(sample)
            packet.stream, packet.time_base = stream, Fraction(1)
            packet.pts, packet.dts, packet.duration = second, second, 1
            output.mux(packet)
    segments = read_subtitles(tmp_path / "film.mp4", [], 0).segments
    assert [(s.start, s.end, s.text) for s in segments] == [(0, 1, "Hi"), (2, 3, "日本")]
