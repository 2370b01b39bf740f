"""Add deadlines, votes and the log"""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "outage",
        sa.Column("ended_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("began_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("settled", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("ended_at", name=op.f("pk_outage")),
    )
    with op.batch_alter_table("outage") as batch_op:
        batch_op.create_index(batch_op.f("ix_outage_settled"), ["settled"], unique=False)

    op.create_table(
        "pulse",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_pulse")),
    )
    op.create_table(
        "calendar_feed",
        sa.Column("account_id", sa.String(), nullable=False),
        sa.Column("digest", sa.LargeBinary(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["account.id"], name=op.f("fk_calendar_feed_account_id")
        ),
        sa.PrimaryKeyConstraint("account_id", name=op.f("pk_calendar_feed")),
        sa.UniqueConstraint("digest", name=op.f("uq_calendar_feed_digest")),
    )
    op.create_table(
        "leave",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("game_id", sa.String(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("account_id", sa.String(), nullable=False),
        sa.Column("starts_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("ends_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["account_id"], ["account.id"], name=op.f("fk_leave_account_id")),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], name=op.f("fk_leave_game_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_leave")),
    )
    with op.batch_alter_table("leave") as batch_op:
        batch_op.create_index(batch_op.f("ix_leave_game_id"), ["game_id"], unique=False)

    op.create_table(
        "log_entry",
        sa.Column("game_id", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("step", sa.Integer(), nullable=True),
        sa.Column("act", sa.String(), nullable=False),
        sa.Column(
            "actor",
            sa.String(32),
            nullable=False,
        ),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("details", sa.JSON(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], name=op.f("fk_log_entry_game_id")),
        sa.PrimaryKeyConstraint("game_id", "number", name=op.f("pk_log_entry")),
    )
    op.create_table(
        "vote",
        sa.Column("game_id", sa.String(), nullable=False),
        sa.Column(
            "motion",
            sa.String(32),
            nullable=False,
        ),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("account_id", sa.String(), nullable=False),
        sa.Column("turn", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["account_id"], ["account.id"], name=op.f("fk_vote_account_id")),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], name=op.f("fk_vote_game_id")),
        sa.PrimaryKeyConstraint("game_id", "motion", "seat", name=op.f("pk_vote")),
    )
    with op.batch_alter_table("game") as batch_op:
        batch_op.add_column(sa.Column("ticking_since", sa.DateTime(timezone=True), nullable=True))
        batch_op.add_column(sa.Column("overtime", sa.Interval(), nullable=True))
        batch_op.add_column(sa.Column("remind_at", sa.DateTime(timezone=True), nullable=True))
        batch_op.add_column(sa.Column("paused_at", sa.DateTime(timezone=True), nullable=True))
        batch_op.add_column(sa.Column("time_left", sa.Interval(), nullable=True))
        batch_op.add_column(sa.Column("resume_at", sa.DateTime(timezone=True), nullable=True))
        batch_op.create_index(batch_op.f("ix_game_remind_at"), ["remind_at"], unique=False)
        batch_op.create_index(batch_op.f("ix_game_resume_at"), ["resume_at"], unique=False)

    with op.batch_alter_table("seat") as batch_op:
        batch_op.add_column(sa.Column("bank_left", sa.Interval(), nullable=True))
        batch_op.add_column(sa.Column("excused", sa.Boolean(), nullable=False, server_default="0"))
        batch_op.add_column(sa.Column("resigned", sa.Boolean(), nullable=False, server_default="0"))
        batch_op.add_column(sa.Column("out", sa.Boolean(), nullable=False, server_default="0"))
