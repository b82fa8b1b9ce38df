"""`vire concepts`."""

import typer

concepts = typer.Typer(no_args_is_help=True)
