"""What all tables are made from."""

from typing import Any

from sqlalchemy import BigInteger, Column, ForeignKey, Identity, MetaData

metadata = MetaData()


def identity() -> Column:
    return Column("id", BigInteger, Identity(always=True), primary_key=True)


def owner(table: str, **options: Any) -> Column:
    """The row goes when its row in `table` does."""
    key = ForeignKey(f"{table}s.id", ondelete="CASCADE")
    return Column(f"{table}_id", BigInteger, key, nullable=False, **options)


def required(name: str, kind: Any, **options: Any) -> Column:
    return Column(name, kind, nullable=False, **options)
