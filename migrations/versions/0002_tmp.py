from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.execute("ALTER TABLE library ADD settings jsonb NOT NULL DEFAULT '{}'")
