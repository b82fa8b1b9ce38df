"""Converted media on disk, within a size limit. Several servers may share it, and none needs it."""

import hashlib
import os
import shutil
import tempfile
import threading
import zlib
from contextlib import suppress
from pathlib import Path

# Small entries count as this much, which bounds their number.
_SMALLEST = 32_000
# The folder is measured whenever this share of the limit has been written, and cut to leave
# room for that much from two servers.
_STEP = 0.05
# The database is on the same disk, and has the better claim to what is left.
_LEFT_FREE = 1 << 30


class DiskCache:
    """The entries that were used longest ago go first."""

    def __init__(self, folder: Path, limit: int) -> None:
        self._folder = folder
        self._limit = limit
        self._unmeasured = limit
        self._trimming = threading.Lock()

    def get(self, key: object) -> bytes | None:
        path = self._path(key)
        with suppress(OSError):
            entry = path.read_bytes()
            # After a power cut, a file may have its name but not its content.
            if entry[:4] == _checksum(data := entry[4:]):
                os.utime(path)
                return data
        return None

    def put(self, key: object, data: bytes) -> None:
        size = max(len(data), _SMALLEST)
        with suppress(OSError):
            self._folder.mkdir(0o700, parents=True, exist_ok=True)
            if size <= self._limit and shutil.disk_usage(self._folder).free > _LEFT_FREE:
                self._unmeasured += size
                self._write(self._path(key), data)

    def trim(self) -> None:
        """Call it after `put`. It may take a moment, so nobody should wait for it."""
        while self._is_due() and self._trimming.acquire(blocking=False):
            try:
                self._unmeasured = -1
                self._remove_oldest()
            finally:
                self._trimming.release()

    def _is_due(self) -> bool:
        return self._unmeasured >= _STEP * self._limit

    def _path(self, key: object) -> Path:
        return self._folder / hashlib.sha256(repr(key).encode()).hexdigest()[:32]

    def _write(self, path: Path, data: bytes) -> None:
        # One that is left half written is never asked for, so it ages and goes like any other.
        descriptor, unfinished = tempfile.mkstemp(dir=self._folder)
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.writelines([_checksum(data), data])
            Path(unfinished).replace(path)
        except OSError:
            Path(unfinished).unlink()
            raise

    def _remove_oldest(self) -> None:
        entries = []
        with suppress(OSError), os.scandir(self._folder) as listing:
            for entry in listing:
                with suppress(OSError):
                    about = entry.stat()
                    entries.append((about.st_mtime_ns, max(about.st_size, _SMALLEST), entry.path))
        room = (1 - 2 * _STEP) * self._limit
        for _, size, path in sorted(entries, reverse=True):
            room -= size
            if room < 0:
                with suppress(OSError):
                    Path(path).unlink()


def _checksum(data: bytes) -> bytes:
    return zlib.crc32(data, 1).to_bytes(4)
