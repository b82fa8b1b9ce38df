"""`vire trec`."""

import typer

trec = typer.Typer(no_args_is_help=True)
