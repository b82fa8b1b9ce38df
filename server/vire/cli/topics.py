"""`vire topics`."""

import typer

topics = typer.Typer(no_args_is_help=True)
