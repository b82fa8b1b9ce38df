"""Two decoders that take turns at a video's self-contained stretches.

FFmpeg's own threads wait on each other after every frame. With small pictures that waiting
costs a quarter of the work and leaves cores idle; whole stretches need none.
"""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack

import av

_LARGEST_AREA = 500_000
# The second decoder can start only once the first one's whole stretch fits into this.
_MOST_PIXELS_AHEAD = 128_000_000
_PACKETS_AT_ONCE = 24
_IDR = 5

Decode = Callable[[av.VideoStream, Iterable[av.Packet | None]], Iterator[av.VideoFrame]]


def suits_relay(stream: av.VideoStream) -> bool:
    codec = stream.codec_context
    if codec is None or not 0 < codec.width * codec.height <= _LARGEST_AREA:
        return False
    # H.264 as MP4 and Matroska store it, with four-byte lengths.
    header = codec.extradata or b""
    return codec.name == "h264" and len(header) > 4 and header[0] == 1 and header[4] & 3 == 3


def decode_in_relay(
    streams: Sequence[av.VideoStream], packets: Iterable[av.Packet | None], decode: Decode
) -> Generator[av.VideoFrame, None, None]:
    """`streams` are the same stream, opened more than once for the sake of their decoders."""

    def run(
        stream: av.VideoStream, batch: list[av.Packet | None], ends: bool
    ) -> list[av.VideoFrame]:
        pictures = list(decode(stream, [*batch, None] if ends else batch))
        if ends:
            stream.codec_context.flush_buffers()
        return pictures

    codec = streams[0].codec_context
    most_batches = min(32, _MOST_PIXELS_AHEAD // (codec.width * codec.height * _PACKETS_AT_ONCE))
    coming: deque[Future[list[av.VideoFrame]]] = deque()
    with ExitStack() as stack:
        lanes = [stack.enter_context(ThreadPoolExecutor(1, "decoder")) for _ in streams]
        turn = 0
        for batch, ends in _batches(packets):
            coming.append(lanes[turn].submit(run, streams[turn], batch, ends))
            turn = (turn + ends) % len(lanes)
            if len(coming) > most_batches:
                yield from coming.popleft().result()
        while coming:
            yield from coming.popleft().result()


def _batches(packets: Iterable[av.Packet | None]) -> Iterator[tuple[list[av.Packet | None], bool]]:
    """Each with whether it ends a stretch."""
    batch: list[av.Packet | None] = []
    for packet in packets:
        if packet is None or not packet.size:
            continue
        starts_afresh = packet.is_keyframe and _is_idr(bytes(packet))
        if batch and (starts_afresh or len(batch) == _PACKETS_AT_ONCE):
            yield batch, starts_afresh
            batch = []
        batch.append(packet)
    yield batch, True


def _is_idr(data: bytes) -> bool:
    """After any other kind of keyframe, frames may still refer to those before it."""
    at = 0
    while at + 4 < len(data):
        if data[at + 4] & 31 == _IDR:
            return True
        at += 4 + int.from_bytes(data[at : at + 4])
    return False
