"""Every sample file, against what a player shows for it."""

import pytest

from vire.media.subtitles.reading import read_subtitle_file, read_subtitles
from vire.media.subtitles.sidecars import find_sidecars

FIRST = (0, 1.234, "This is the first subtitle.")
SECOND = (2.345, 3.456, "This is the second subtitle.")
TWO_LINES = "This is the second subtitle. Second subtitle with second line."
THIRD = (7204.567, 7208.901, "This is the third subtitle.")
SRT = dict(enumerate([FIRST, (2.345, 3.456, TWO_LINES), THIRD]))
ASS = {
    0: (0, 1.23, "This is the first subtitle."),
    1: (2.34, 3.45, "This is the second subtitle with a newline and another."),
    2: (4.56, 8.9, "This is the third subtitle, with a comma."),
}
TALK = {
    0: (6.5, 9, "About 2 months ago I found myself on the comment section of YouTube"),
    4: (31, 36, "and hinder progress, and one of the responses I got, I didn't answer it, was:"),
}
CAPTIONS = {0: (0.5, 7, "Caption text #1"), 1: (7, 11.89, "Caption text #2")}

# The number of segments, and some of them by position.
SAMPLES = {
    "media-frame_rate.ttml": (2, {0: (1, 1.01, "text 1"), 1: (1001, 2002, "text 2")}),
    "media-inherit_begin_from_div.ttml": (
        6,
        {
            0: (69.583, 71.125, "Lara."),
            2: (122, 125, "offset"),
            3: (180, 184, "dur"),
            4: (242, 245, "nested"),
            5: (300, 302, "bare"),
        },
    ),
    "media-overlapping_timecodes.ass": (
        7,
        {
            2: (6, 8.44, "Third subtitle - out of order"),
            4: (8.44, 9.44, "Fifth subtitle - same timings as fourth"),
        },
    ),
    "media-positioning.ass": (
        6,
        {
            2: (4.56, 8.9, "Third subtitle, (only last counts)."),
            4: (13.56, 15.9, "Fifth subtitle (alignment override, spaces around pos arguments)."),
        },
    ),
    "media-simple.ttml": (3, {0: (10, 18, "cue 1"), 2: (30, 38, "cue 3")}),
    "media-typical.ass": (3, ASS),
    "media-typical_extra_blank_line.srt": (3, SRT),
    "media-typical_missing_sequence.srt": (3, SRT),
    "media-typical_no_hours_and_millis.srt": (3, SRT | {1: (2, 3, TWO_LINES)}),
    "media-typical_utf16be.srt": (3, SRT),
    "media-typical_utf16le.ass": (3, ASS),
    "media-typical_with_comments.vtt": (2, {0: FIRST, 1: SECOND}),
    "media-typical_with_tags.srt": (
        14,
        {0: FIRST, 1: SRT[1], 6: (16.567, 16.901, "This is a line.")},
    ),
    "media-with_bom.vtt": (2, {0: FIRST, 1: SECOND}),
    "media-with_css_styles.vtt": (
        5,
        {
            0: FIRST,
            2: (20, 21, "This is a reference by element"),
            4: (25, 28, "You don't have the guts"),
        },
    ),
    "media-with_positioning.vtt": (8, {0: FIRST, 7: (14, 15, "This is the eighth subtitle.")}),
    "media-with_rubies.vtt": (
        4,
        {0: (1, 2, "Some text with over-ruby."), 2: (5, 6, "base1base2base3.")},
    ),
    "media-with_tags.vtt": (4, {0: FIRST, 1: SECOND, 3: (6, 7, "This is the <fourth> &subtitle.")}),
    "media-with_wide_unicode_chars_and_cr_endings.vtt": (1, {0: (0, 1.234, "😛 😛")}),
    "media-with_x-timestamp-map_header.vtt": (2, {0: (958715.679, 958717.305, "Cue text one")}),
    "pysrt-bom-utf-16-le.srt": (7, TALK),
    "pysrt-bom-utf-32-le.srt": (7, TALK),
    "pysrt-bom-utf-8.srt": (7, TALK),
    "pysrt-no-indexes.srt": (7, TALK),
    "pysrt-capability_tester.srt": (
        35,
        {
            7: (21.501, 22.5, "This text should NOT be in the normal position"),
            17: (28.501, 31.5, "This could be the most difficult thing to implement"),
            26: (
                52.501,
                54.5,
                "Hide these tags: also hide these tags: but show this: {normal text}",
            ),
        },
    ),
    # 1,332 cues, 128 of them with two voices.
    "pysrt-windows-1252.srt": (
        1460,
        {
            1: (27.074, 30.566, "CE FILM RELATE DES ÉVÉNEMENTS QUI ONT EXISTÉ."),
            -2: (5835.176, 5838.634, "PRESENTATEUR VEDETTE La légende de Ron Burgundy"),
        },
    ),
    "pysubs2-subtitle_with_attached_images_aegisub.ass": (0, {}),
    "pysubs2-ttml_example2.ttml": (
        11,
        {
            6: (25.875, 30.166, "He did"),
            7: (30.416, 35.558, "In 1992, a shipping container fell overboard"),
        },
    ),
    "webvtt-py-cue_tags.vtt": (3, {0: (16.5, 18.5, "When the moon hits your eye")}),
    "webvtt-py-metadata_headers_multiline.vtt": (2, CAPTIONS),
    "webvtt-py-missing_caption_text.srt": (4, CAPTIONS | {1: (11.89, 16.32, "Caption text #3")}),
    "webvtt-py-using_identifiers.vtt": (6, CAPTIONS | {2: (11.89, 16.32, "Caption text #3")}),
    "webvtt-py-youtube_dl.vtt": (
        3,
        {
            0: (286.07, 286.47, "yeah"),
            1: (286.47, 304.08, "what"),
            2: (304.08, 305.4, "this will happen is I'm telling"),
        },
    ),
}
WEBB = (8.35, 12.47, "at NASA’s Goddard Space Flight Center in Greenbelt, Maryland.")
VIDEOS = {
    "formats/media-sample_with_srt.mkv": (1, {0: FIRST}),
    "formats/media-sample_with_ass_subtitles.mkv": (1, {0: (0, 0.5, FIRST[2])}),
    "formats/media-sample_with_pgs_subtitles.mkv": (0, {}),
    # Its two streams hold the same text.
    "formats/torchcodec-nasa_13013.mp4": (4, {2: WEBB}),
    "clips/nasa-webb-cleanroom.mp4": (4, {2: WEBB}),
    "clips/his-girl-friday.mp4": (5, {2: (1.5, 2.999, "Tell me, is the lord of the universe in?")}),
}


def summary(segments, positions):
    return len(segments), {
        n: (segments[n].start, segments[n].end, segments[n].text) for n in positions
    }


def test_no_sample_is_left_out(data):
    assert {path.name for path in (data / "subtitles").iterdir()} == {*SAMPLES, "SOURCE.md"}


@pytest.mark.parametrize("name", SAMPLES)
def test_file(data, name):
    segments = read_subtitle_file(data / "subtitles" / name)
    assert summary(segments, SAMPLES[name][1]) == SAMPLES[name]


@pytest.mark.parametrize("name", VIDEOS)
def test_video(data, name):
    video = data / name
    subtitles = read_subtitles(video, find_sidecars(video.parent, [video.name])[video.name], 0)
    assert summary(subtitles.segments, VIDEOS[name][1]) == VIDEOS[name]
    assert subtitles.problems == []
