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

    `picture` may give the `size`, the `pixels`, an anticlockwise quarter `turn` for display,
    encoder `options`, a source `timecode`, and the `ticks` (of 1/RATE s) at which frames begin.
    """
    size, turn = picture.get("size", (320, 180)), picture.get("turn", 0)
    with av.open(str(path), "w") as container:
        options = {"libx264": {"preset": "veryfast"}, "libvpx": {"deadline": "realtime"}}
        chosen = {"g": "30", **options.get(codec, {}), **picture.get("options", {})}
        video = container.add_stream(codec, RATE, options=chosen)
        if "timecode" in picture:
            video.metadata["timecode"] = picture["timecode"]
        video.width, video.height = size[::-1] if turn % 2 else size
        video.pix_fmt, video.bit_rate = picture.get("pixels", "yuv420p"), 1_000_000
        if turn:
            video.set_display_rotation(90 * turn)
        layouts = ["mono" if len(pitches) == 1 else "stereo" for _, _, pitches in tracks]
        streams = [container.add_stream(sound, SOUND_RATE, layout=layout) for layout in layouts]
        packets = [p for s, track in zip(streams, tracks, strict=True) for p in _tones(s, *track)]
        for number, tick in enumerate(picture.get("ticks", range(round(seconds * RATE)))):
            stored = np.ascontiguousarray(np.rot90(numbered(number, size), -turn))
            frame = av.VideoFrame.from_ndarray(stored, "rgb24")
            frame.pts, frame.time_base = round(late * RATE) + tick, Fraction(1, RATE)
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


def write_long(path, minutes, codec="mpeg2video"):
    """Tiny frames, as one numbered run of four seconds over and over, with sound."""
    tracks = [(0, 4.1, [440])]
    options = {"size": (80, 48), "options": {"g": "10", "b": "20k"}, "sound": "mp2"}
    once = write_numbered(path.with_suffix(".nut"), codec, seconds=4, tracks=tracks, **options)
    with av.open(str(once)) as source, av.open(str(path), "w") as target:
        picture = target.add_stream(codec, RATE, width=80, height=48)
        sound = target.add_stream("mp2", SOUND_RATE, layout="mono", bit_rate=32_000)
        frames = [(bytes(p), p.is_keyframe) for p in source.demux(video=0) if p.size]
        [block, *_] = map(bytes, _tones(sound, *tracks[0]))
        for tick in range(0, minutes * 60_000, 8):
            if tick % 40 == 0:
                _mux(target, picture, *frames[tick // 40 % len(frames)], tick, 40)
            if tick % 24 == 0:
                _mux(target, sound, block, True, tick, 24)
    once.unlink()
    return path


def _mux(target, stream, data, is_keyframe, millisecond, length):
    packet = av.Packet(data)
    packet.stream, packet.time_base, packet.is_keyframe = stream, Fraction(1, 1000), is_keyframe
    packet.pts = packet.dts = millisecond
    packet.duration = length
    target.mux(packet)
