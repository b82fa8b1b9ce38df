"""A library remembers its models, so a forgotten variable never has it all indexed again."""

import os
from pathlib import Path

from sqlalchemy import select, update

from vire.store.database import Database
from vire.store.tables import library

_VARIABLES = ("VIRE_PICTURE_MODEL", "VIRE_SPEECH_MODEL")


def settle_models(database: Database, indexing: bool) -> None:
    """Put the library's models into the environment, where child processes see them too.

    A command that indexes may choose others.
    """
    given = {name: _portable(os.environ[name]) for name in _VARIABLES if os.environ.get(name)}
    with database.write() as connection:
        if indexing and given:
            connection.execute(update(library).values(settings=library.c.settings.concat(given)))
        os.environ.update(connection.execute(select(library.c.settings)).scalar_one())


def _portable(model: str) -> str:
    return str(Path(model).resolve()) if Path(model).is_dir() else model
