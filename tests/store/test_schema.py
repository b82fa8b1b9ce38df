import importlib
import pkgutil

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from vire.errors import VireError
from vire.settings import Settings
from vire.store import tables
from vire.store.database import open_database
from vire.store.schema import migrate
from vire.store.tables.columns import metadata


def test_migrations_make_the_tables_that_the_code_expects(database):
    def ours(name, kind, _):
        return kind != "table" or not name.startswith("procrastinate_")

    for module in pkgutil.iter_modules(tables.__path__, f"{tables.__name__}."):
        importlib.import_module(module.name)
    with database.read() as connection:
        options = {"include_name": ours, "version_table": "vire_revision"}
        differences = compare_metadata(
            MigrationContext.configure(connection, opts=options), metadata
        )
    # PostgreSQL spells the expression of this index in its own way.
    assert [d for d in differences if getattr(d[1], "name", "") != "ix_segments_span"] == []


def test_a_library_from_a_newer_release_is_refused(database):
    with database.write() as connection:
        connection.execute(text("UPDATE vire_revision SET version_num = '9999'"))
    with pytest.raises(VireError, match="newer release"):
        migrate(database.engine)


@pytest.mark.parametrize("url", ["mysql://me:hunter2@x/y", "postgresql://me:hunter2@/y?host=/none"])
def test_a_bad_database_url_is_named_without_its_password(url):
    with pytest.raises(VireError) as raised, open_database(Settings(database_url=url)):
        pass
    assert "hunter2" not in str(raised.value)
