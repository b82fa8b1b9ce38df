"""A library remembers its models, so a forgotten variable never has it all indexed again."""

import os
from pathlib import Path

from vire.errors import VireError
from vire.models.picture.encoders import prepare_for_cpu
from vire.models.speech.choice import prepare
from vire.progress import Report
from vire.store.database import Database
from vire.store.remembered import remember, remembered

_PREPARE = {"VIRE_PICTURE_MODEL": prepare_for_cpu, "VIRE_SPEECH_MODEL": prepare}


def choose_models(database: Database, report: Report) -> None:
    """Make those that the environment names the library's, once they are known to work."""
    with database.read() as connection:
        chosen = remembered(connection)
    for variable, model in _given().items():
        if model == "default":
            chosen.pop(variable, None)
        elif model != chosen.get(variable):
            _PREPARE[variable](model, report)
            chosen[variable] = model
    with database.write() as connection:
        remember(connection, chosen)


def adopt_models(database: Database) -> None:
    """Put the library's models into the environment, where child processes see them too."""
    for variable in _PREPARE:
        os.environ.pop(variable, None)
    with database.read() as connection:
        os.environ.update(remembered(connection))


def check_models_unchanged(database: Database) -> None:
    """A process that went on with the old ones would undo another's change."""
    with database.read() as connection:
        if remembered(connection) != _given():
            raise VireError("the library has been given other models; start this command again")


def _given() -> dict[str, str]:
    named = {variable: os.environ[variable] for variable in _PREPARE if os.environ.get(variable)}
    return {v: str(Path(m).resolve()) if Path(m).is_dir() else m for v, m in named.items()}
