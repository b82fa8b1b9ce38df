"""Footage in which every frame shows its own number, and every channel has its own pitch."""

from fractions import Fraction

import av
import numpy as np

from tests.footage import texture

RATE = 25
BITS = 10
SOUND_RATE = 48_000


def numbered(number, size=(320, 180)):
    """A new picture every two seconds, with the number in binary along the top tenth."""
    image = texture(70 + number // (2 * RATE), size)
    bits = number >> (np.arange(size[0]) * BITS // size[0]) & 1
    image[: size[1] // 10] = 255 * bits[:, None]
    return image


def number_in(image):
    height, width = image.shape[:2]
    samples = image[height // 20, (2 * np.arange(BITS) + 1) * width // (2 * BITS), 1]
    return sum(1 << bit for bit in range(BITS) if samples[bit] > 127)


def write_numbered(path, codec="libx264", *, seconds=6, late=0, tracks=(), sound="aac", **picture):
    """`late` is the first frame's timestamp; a track is (start, end, a pitch per channel).

    `picture` may give the `size`, the `pixels`, and an anticlockwise quarter `turn` for display.
    """
    size, turn = picture.get("size", (320, 180)), picture.get("turn", 0)
    with av.open(str(path), "w") as container:
        options = {"libx264": {"preset": "veryfast"}, "libvpx": {"deadline": "realtime"}}
        video = container.add_stream(codec, RATE, options={"g": "30", **options.get(codec, {})})
        video.width, video.height = size[::-1] if turn % 2 else size
        video.pix_fmt, video.bit_rate = picture.get("pixels", "yuv420p"), 1_000_000
        if turn:
            video.set_display_rotation(90 * turn)
        layouts = ["mono" if len(pitches) == 1 else "stereo" for _, _, pitches in tracks]
        streams = [container.add_stream(sound, SOUND_RATE, layout=layout) for layout in layouts]
        packets = [p for s, track in zip(streams, tracks, strict=True) for p in _tones(s, *track)]
        for number in range(round(seconds * RATE)):
            stored = np.ascontiguousarray(np.rot90(numbered(number, size), -turn))
            frame = av.VideoFrame.from_ndarray(stored, "rgb24")
            frame.pts, frame.time_base = round(late * RATE) + number, Fraction(1, RATE)
            packets += video.encode(frame)
        container.mux(sorted(packets + video.encode(), key=lambda p: p.dts * p.time_base))
    return path


def _tones(stream, start, end, pitches):
    times = np.arange(round((end - start) * SOUND_RATE)) / SOUND_RATE
    waves = (0.3 * np.sin(2 * np.pi * np.outer(pitches, times))).astype(np.float32)
    for offset in range(0, len(times), 4800):
        piece = np.ascontiguousarray(waves[:, offset : offset + 4800])
        frame = av.AudioFrame.from_ndarray(piece, "fltp", stream.layout.name)
        frame.sample_rate, frame.time_base = SOUND_RATE, Fraction(1, SOUND_RATE)
        frame.pts = round(start * SOUND_RATE) + offset
        yield from stream.encode(frame)
    yield from stream.encode()
