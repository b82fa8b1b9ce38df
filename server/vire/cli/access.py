"""`vire access`."""

import typer

access = typer.Typer(no_args_is_help=True)
