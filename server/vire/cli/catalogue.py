"""`vire catalogue`."""

import typer

catalogue = typer.Typer(no_args_is_help=True)
