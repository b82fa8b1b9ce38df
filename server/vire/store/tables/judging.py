"""What is relevant to each topic of a study."""

from sqlalchemy import Boolean, Column, Double, Integer, LargeBinary, Table, Text

from vire.store.tables.columns import metadata, required
from vire.store.tables.studies import of_study

# Lines of imported qrels. A shot that the library could not place has no content and time.
qrels = Table(
    "qrels",
    metadata,
    of_study(primary_key=True),
    Column("topic", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    required("grade", Integer),
    Column("digest", LargeBinary),
    Column("start", Double),
    Column("end", Double),
)

# What a person decided. It lies over the qrels, which hold again if it is withdrawn.
verdicts = Table(
    "verdicts",
    metadata,
    of_study(primary_key=True),
    Column("topic", Text, primary_key=True),
    Column("digest", LargeBinary, primary_key=True),
    Column("start", Double, primary_key=True),
    Column("end", Double, primary_key=True),
    required("name", Text),
    required("relevant", Boolean),
)
