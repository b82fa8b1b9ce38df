import numpy as np
from filelock import FileLock

from vire.analysis import meaning
from vire.models.picture import text_cache
from vire.models.picture.encoders import embed_texts
from vire.progress import unreported
from vire.settings import DEFAULT_MODEL


def test_texts_are_embedded_once_with_progress_and_then_need_no_network(tmp_path, monkeypatch):
    texts, shares = ("a dog", "a cat"), []
    monkeypatch.setattr(text_cache, "cpu_folder", lambda _: tmp_path)
    monkeypatch.setattr(text_cache, "_AT_ONCE", 1)
    assert not text_cache.is_embedded(texts, DEFAULT_MODEL)

    first = text_cache.embedded(texts, lambda _, share: shares.append(share), DEFAULT_MODEL)
    monkeypatch.delattr(text_cache, "embed_texts")

    fresh = embed_texts(texts, unreported, DEFAULT_MODEL)
    assert np.allclose(first, meaning.rotate(fresh), atol=1e-6)
    assert shares == [0, 0.5]
    assert np.array_equal(text_cache.embedded(texts, None, DEFAULT_MODEL), first)
    assert not text_cache.is_embedded(texts[::-1], DEFAULT_MODEL)


def test_waiting_for_another_process_is_reported(tmp_path, monkeypatch):
    monkeypatch.setattr(text_cache, "cpu_folder", lambda _: tmp_path)
    other, shares = FileLock(f"{text_cache._path(['a dog'], 'any')}.lock"), []
    other.acquire()

    def report(_, share):
        shares.append(share)
        other.release()

    assert len(text_cache.embedded(["a dog"], report, DEFAULT_MODEL)) == 1
    assert shares == [None, 0]
