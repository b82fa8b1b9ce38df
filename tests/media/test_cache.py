import os
import shutil
import time

import pytest

from vire.media.cache import DiskCache

ENTRY = 50_000


def add(cache, key):
    cache.put(key, bytes([key % 256]) * ENTRY)
    cache.trim()


def size_of(folder):
    return sum(file.stat().st_size for file in folder.iterdir())


def test_two_servers_keep_one_folder_within_the_limit(tmp_path):
    limit = 100 * ENTRY
    caches = [DiskCache(tmp_path / "cache", limit) for _ in range(2)]
    for key in range(300):
        add(caches[key % 2], key)
        assert size_of(tmp_path / "cache") <= limit
    assert size_of(tmp_path / "cache") > 0.8 * limit
    assert caches[0].get(299) == bytes([43]) * ENTRY
    assert os.name == "nt" or (tmp_path / "cache").stat().st_mode & 0o077 == 0


def test_what_was_used_longest_ago_goes_first(tmp_path):
    cache = DiskCache(tmp_path, 4 * ENTRY)
    for key in (1, 2, 3, 1, 4):
        cache.get(key) or add(cache, key)
        time.sleep(0.02)
    assert [key for key in (1, 2, 3, 4) if cache.get(key)] == [1, 3, 4]


@pytest.mark.parametrize("damage", [lambda d: d[:-1], lambda d: b"", lambda d: bytes(len(d))])
def test_a_damaged_entry_is_not_served(tmp_path, damage):
    cache = DiskCache(tmp_path, 10 * ENTRY)
    add(cache, 1)
    [file] = tmp_path.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert cache.get(1) is None


def test_a_limit_of_zero_empties_it(tmp_path):
    add(DiskCache(tmp_path, 10 * ENTRY), 1)
    add(DiskCache(tmp_path, 0), 2)
    assert size_of(tmp_path) == 0


def test_a_disk_that_is_full_or_refuses_is_no_error(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    blocked = DiskCache(tmp_path / "file" / "cache", 10 * ENTRY)
    add(blocked, 1)
    assert blocked.get(1) is None
    nearly_full = shutil.disk_usage(tmp_path)._replace(free=10**8)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: nearly_full)
    add(DiskCache(tmp_path / "cache", 10 * ENTRY), 1)
    assert size_of(tmp_path / "cache") == 0
