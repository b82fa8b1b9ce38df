"""`vire study`."""

import typer

study = typer.Typer(no_args_is_help=True)
