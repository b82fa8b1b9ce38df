"""The `vire` command."""
