"""Add seat terms, tenures and press"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "site_switch",
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("enabled", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("name", name=op.f("pk_site_switch")),
    )
    op.create_table(
        "block",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("account_id", sa.String(), nullable=False),
        sa.Column("blocked_id", sa.String(), nullable=True),
        sa.Column("game_id", sa.String(), nullable=True),
        sa.Column("seat", sa.Integer(), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["account_id"], ["account.id"], name=op.f("fk_block_account_id")),
        sa.ForeignKeyConstraint(["blocked_id"], ["account.id"], name=op.f("fk_block_blocked_id")),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], name=op.f("fk_block_game_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_block")),
        sa.UniqueConstraint(
            "account_id", "blocked_id", name=op.f("uq_block_account_id_blocked_id")
        ),
        sa.UniqueConstraint(
            "account_id", "game_id", "seat", name=op.f("uq_block_account_id_game_id_seat")
        ),
    )
    op.create_table(
        "invitation",
        sa.Column("game_id", sa.String(), nullable=False),
        sa.Column("account_id", sa.String(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["account.id"], name=op.f("fk_invitation_account_id")
        ),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], name=op.f("fk_invitation_game_id")),
        sa.PrimaryKeyConstraint("game_id", "account_id", "seat", name=op.f("pk_invitation")),
    )
    with op.batch_alter_table("invitation") as batch_op:
        batch_op.create_index(batch_op.f("ix_invitation_account_id"), ["account_id"], unique=False)

    op.create_table(
        "message",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("game_id", sa.String(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("step", sa.Integer(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("account_id", sa.String(), nullable=False),
        sa.Column("public", sa.Boolean(), nullable=False),
        sa.Column("recipients", sa.JSON(), nullable=False),
        sa.Column("text", sa.String(), nullable=True),
        sa.Column("sent_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(["account_id"], ["account.id"], name=op.f("fk_message_account_id")),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], name=op.f("fk_message_game_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_message")),
        sa.UniqueConstraint("game_id", "number", name=op.f("uq_message_game_id_number")),
    )
    with op.batch_alter_table("message") as batch_op:
        batch_op.create_index(batch_op.f("ix_message_account_id"), ["account_id"], unique=False)

    op.create_table(
        "message_copy",
        sa.Column("game_id", sa.String(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("read", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], name=op.f("fk_message_copy_game_id")),
        sa.PrimaryKeyConstraint("game_id", "seat", "number", name=op.f("pk_message_copy")),
    )
    op.create_table(
        "tenure",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("game_id", sa.String(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("account_id", sa.String(), nullable=False),
        sa.Column("stand_in", sa.Boolean(), nullable=False),
        sa.Column("first_step", sa.Integer(), nullable=False),
        sa.Column("began_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("ended_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column(
            "parting",
            sa.String(32),
            nullable=True,
        ),
        sa.Column("turns", sa.Integer(), nullable=False),
        sa.Column("missed", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["account_id"], ["account.id"], name=op.f("fk_tenure_account_id")),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], name=op.f("fk_tenure_game_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_tenure")),
    )
    with op.batch_alter_table("tenure") as batch_op:
        batch_op.create_index(batch_op.f("ix_tenure_account_id"), ["account_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_tenure_game_id"), ["game_id"], unique=False)

    op.create_table(
        "complaint",
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("message_id", sa.String(), nullable=False),
        sa.Column("account_id", sa.String(), nullable=False),
        sa.Column("reason", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("closed_at", sa.DateTime(timezone=True), nullable=True),
        sa.ForeignKeyConstraint(
            ["account_id"], ["account.id"], name=op.f("fk_complaint_account_id")
        ),
        sa.ForeignKeyConstraint(
            ["message_id"], ["message.id"], name=op.f("fk_complaint_message_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_complaint")),
        sa.UniqueConstraint(
            "account_id", "message_id", name=op.f("uq_complaint_account_id_message_id")
        ),
    )
    with op.batch_alter_table("account") as batch_op:
        batch_op.add_column(
            sa.Column("administrator", sa.Boolean(), nullable=False, server_default="0")
        )
        batch_op.add_column(sa.Column("suspended_at", sa.DateTime(timezone=True), nullable=True))
        batch_op.add_column(sa.Column("deleted_at", sa.DateTime(timezone=True), nullable=True))

    with op.batch_alter_table("game") as batch_op:
        batch_op.add_column(
            sa.Column("visibility", sa.String(32), nullable=False, server_default="public")
        )
        batch_op.add_column(sa.Column("rated", sa.Boolean(), nullable=False, server_default="1"))
        batch_op.add_column(
            sa.Column("anonymous", sa.Boolean(), nullable=False, server_default="0")
        )
        batch_op.add_column(
            sa.Column("press", sa.String(32), nullable=False, server_default="full")
        )
        batch_op.add_column(
            sa.Column("miss_policy", sa.String(32), nullable=False, server_default="rules")
        )
        batch_op.add_column(
            sa.Column("offer_after", sa.Integer(), nullable=False, server_default="2")
        )
        batch_op.add_column(
            sa.Column("min_reliability", sa.Integer(), nullable=False, server_default="0")
        )
        batch_op.add_column(
            sa.Column("start_when_full", sa.Boolean(), nullable=False, server_default="0")
        )
        batch_op.add_column(sa.Column("start_at", sa.DateTime(timezone=True), nullable=True))
        batch_op.create_index(batch_op.f("ix_game_start_at"), ["start_at"], unique=False)

    with op.batch_alter_table("seat") as batch_op:
        batch_op.add_column(
            sa.Column("missed_in_a_row", sa.Integer(), nullable=False, server_default="0")
        )
        batch_op.add_column(sa.Column("on_offer", sa.Boolean(), nullable=False, server_default="0"))
        batch_op.add_column(sa.Column("stand_in_id", sa.String(), nullable=True))
        batch_op.create_index(batch_op.f("ix_seat_stand_in_id"), ["stand_in_id"], unique=False)
        batch_op.create_foreign_key(
            batch_op.f("fk_seat_stand_in_id"), "account", ["stand_in_id"], ["id"]
        )
