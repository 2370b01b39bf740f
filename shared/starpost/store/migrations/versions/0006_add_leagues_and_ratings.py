"""Add leagues and ratings"""

import sqlalchemy as sa
import sqlmodel.sql.sqltypes
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "league",
        sa.Column("id", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("name", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("description", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("organiser_id", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("created_at", sqlmodel.sql.sqltypes.UTCDateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["organiser_id"], ["account.id"], name=op.f("fk_league_organiser_id")
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_league")),
    )
    with op.batch_alter_table("league", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_league_created_at_id"), ["created_at", "id"], unique=False
        )
        batch_op.create_index(batch_op.f("ix_league_organiser_id"), ["organiser_id"], unique=False)

    op.create_table(
        "rating",
        sa.Column("account_id", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("ruleset", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("mu", sa.Float(), nullable=False),
        sa.Column("sigma", sa.Float(), nullable=False),
        sa.Column("rating", sa.Float(), nullable=False),
        sa.Column("games", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["account_id"], ["account.id"], name=op.f("fk_rating_account_id")),
        sa.PrimaryKeyConstraint("account_id", "ruleset", name=op.f("pk_rating")),
    )
    with op.batch_alter_table("rating", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_rating_ruleset_rating"), ["ruleset", "rating"], unique=False
        )

    op.create_table(
        "rating_change",
        sa.Column("account_id", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("ruleset", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("game_id", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("players", sa.Integer(), nullable=False),
        sa.Column("mu", sa.Float(), nullable=False),
        sa.Column("sigma", sa.Float(), nullable=False),
        sa.Column("rating", sa.Float(), nullable=False),
        sa.Column("change", sa.Float(), nullable=False),
        sa.Column("at", sqlmodel.sql.sqltypes.UTCDateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["account.id"], name=op.f("fk_rating_change_account_id")
        ),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], name=op.f("fk_rating_change_game_id")),
        sa.PrimaryKeyConstraint("account_id", "ruleset", "number", name=op.f("pk_rating_change")),
        sa.UniqueConstraint(
            "game_id", "account_id", name=op.f("uq_rating_change_game_id_account_id")
        ),
    )
    op.create_table(
        "season",
        sa.Column("id", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("league_id", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("name", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("follows_id", sqlmodel.sql.sqltypes.AutoString(), nullable=True),
        sa.Column("divisions", sa.JSON(), nullable=False),
        sa.Column("points", sa.JSON(), nullable=False),
        sa.Column("tie_breaks", sa.JSON(), nullable=False),
        sa.Column("promote", sa.Integer(), nullable=False),
        sa.Column("open_entry", sa.Boolean(), nullable=False),
        sa.Column("min_entrants", sa.Integer(), nullable=False),
        sa.Column("starts_at", sqlmodel.sql.sqltypes.UTCDateTime(), nullable=True),
        sa.Column("created_at", sqlmodel.sql.sqltypes.UTCDateTime(), nullable=False),
        sa.Column(
            "status",
            sa.Enum(
                "open",
                "running",
                "finished",
                "cancelled",
                name="seasonstatus",
                native_enum=False,
                length=32,
            ),
            nullable=False,
        ),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("wake_at", sqlmodel.sql.sqltypes.UTCDateTime(), nullable=True),
        sa.Column("problem", sqlmodel.sql.sqltypes.AutoString(), nullable=True),
        sa.Column("started_at", sqlmodel.sql.sqltypes.UTCDateTime(), nullable=True),
        sa.Column("finished_at", sqlmodel.sql.sqltypes.UTCDateTime(), nullable=True),
        sa.ForeignKeyConstraint(["follows_id"], ["season.id"], name=op.f("fk_season_follows_id")),
        sa.ForeignKeyConstraint(["league_id"], ["league.id"], name=op.f("fk_season_league_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_season")),
    )
    with op.batch_alter_table("season", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_season_created_at_id"), ["created_at", "id"], unique=False
        )
        batch_op.create_index(batch_op.f("ix_season_league_id"), ["league_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_season_wake_at"), ["wake_at"], unique=False)

    op.create_table(
        "fixture",
        sa.Column("game_id", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("season_id", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("division", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("counted", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], name=op.f("fk_fixture_game_id")),
        sa.ForeignKeyConstraint(["season_id"], ["season.id"], name=op.f("fk_fixture_season_id")),
        sa.PrimaryKeyConstraint("game_id", name=op.f("pk_fixture")),
        sa.UniqueConstraint(
            "season_id",
            "round",
            "division",
            "number",
            name=op.f("uq_fixture_season_id_round_division_number"),
        ),
    )
    op.create_table(
        "season_entry",
        sa.Column("season_id", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("account_id", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column(
            "status",
            sa.Enum(
                "invited",
                "entered",
                "withdrawn",
                "removed",
                name="entrystatus",
                native_enum=False,
                length=32,
            ),
            nullable=False,
        ),
        sa.Column("division", sa.Integer(), nullable=True),
        sa.Column("renew", sa.Boolean(), nullable=False),
        sa.Column("lot", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["account_id"], ["account.id"], name=op.f("fk_season_entry_account_id")
        ),
        sa.ForeignKeyConstraint(
            ["season_id"], ["season.id"], name=op.f("fk_season_entry_season_id")
        ),
        sa.PrimaryKeyConstraint("season_id", "account_id", name=op.f("pk_season_entry")),
    )
    with op.batch_alter_table("season_entry", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_season_entry_account_id"), ["account_id"], unique=False
        )

    op.create_table(
        "season_round",
        sa.Column("season_id", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("game", sa.JSON(), nullable=False),
        sa.Column("options", sa.JSON(), nullable=False),
        sa.Column("not_before", sqlmodel.sql.sqltypes.UTCDateTime(), nullable=True),
        sa.ForeignKeyConstraint(
            ["season_id"], ["season.id"], name=op.f("fk_season_round_season_id")
        ),
        sa.PrimaryKeyConstraint("season_id", "number", name=op.f("pk_season_round")),
    )
    op.create_table(
        "drawn_seat",
        sa.Column("game_id", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("account_id", sqlmodel.sql.sqltypes.AutoString(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=True),
        sa.Column("shared_by", sa.Integer(), nullable=False),
        sa.Column("won", sa.Boolean(), nullable=False),
        sa.Column("forfeited", sa.Boolean(), nullable=False),
        sa.Column("missed_turns", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["account_id"], ["account.id"], name=op.f("fk_drawn_seat_account_id")
        ),
        sa.ForeignKeyConstraint(
            ["game_id"], ["fixture.game_id"], name=op.f("fk_drawn_seat_game_id")
        ),
        sa.PrimaryKeyConstraint("game_id", "seat", name=op.f("pk_drawn_seat")),
    )
    with op.batch_alter_table("game", schema=None) as batch_op:
        batch_op.add_column(
            sa.Column("counted_at", sqlmodel.sql.sqltypes.UTCDateTime(), nullable=True)
        )
        batch_op.create_index(
            batch_op.f("ix_game_status_counted_at_finished_at"),
            ["status", "counted_at", "finished_at"],
            unique=False,
        )
