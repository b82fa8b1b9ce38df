"""Alembic's entry point; `vire.store.schema.migrate` passes it an open transaction."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], version_table="vire_revision")
context.run_migrations()
