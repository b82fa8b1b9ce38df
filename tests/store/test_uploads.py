from datetime import timedelta

import pytest
from sqlalchemy import update

from vire.errors import NotFound, VireError
from vire.store import uploads as store
from vire.store.tables.uploads import uploads

VERSIONS = {"meaning": "1 a"}


def save(database, name, version="1 a"):
    upload = store.NewUpload("image", 1, b"jpeg", [store.Block("meaning", version, name.encode())])
    with database.write() as connection:
        store.save_upload(connection, name, upload)


def use(database, name):
    with database.read() as connection:
        return store.upload_blocks(connection, name, VERSIONS)


def let_pass(database, time):
    with database.write() as connection:
        connection.execute(update(uploads).values(used=uploads.c.used - time))


def test_the_least_recently_used_makes_way(database, monkeypatch):
    monkeypatch.setattr(store, "MOST_KEPT", 2)
    save(database, "a")
    save(database, "b")
    let_pass(database, timedelta(hours=1))
    use(database, "a")
    save(database, "c")
    assert use(database, "a") == (1, {"meaning": b"a"})
    with pytest.raises(NotFound, match="Add the image or clip again"):
        use(database, "b")


def test_one_that_is_unused_for_long_goes(database):
    save(database, "a")
    for _ in range(2):
        let_pass(database, timedelta(days=89))
        assert use(database, "a")
    let_pass(database, timedelta(days=91))
    with pytest.raises(NotFound, match="90 days"):
        use(database, "a")


def test_one_from_another_model_is_refused_until_it_is_added_again(database):
    save(database, "a", version="1 b")
    with pytest.raises(VireError, match="another model"):
        use(database, "a")
    with database.write() as connection:
        assert not store.renew_upload(connection, "a", VERSIONS)
    save(database, "a")
    assert use(database, "a") == (1, {"meaning": b"a"})


def test_one_that_is_kept_outlasts_both_limits_and_keeps_its_copy(database, monkeypatch):
    monkeypatch.setattr(store, "MOST_KEPT", 1)
    save(database, "a")
    with database.write() as connection:
        store.keep_upload(connection, "a", b"copy")
        store.keep_upload(connection, "a")
    let_pass(database, timedelta(days=91))
    save(database, "b")
    save(database, "c")
    assert use(database, "a")
    with database.read() as connection:
        assert store.copy_of(connection, "a") == b"copy"
