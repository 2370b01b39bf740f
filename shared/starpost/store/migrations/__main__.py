"""Drafts the next migration from the tables: `make migration NAME="Add leagues"`."""

import sys

import sqlalchemy
from alembic import command
from alembic.script import ScriptDirectory

from starpost.store.schema import alembic_config

if __name__ == "__main__":
    with sqlalchemy.create_engine("sqlite://").begin() as connection:
        config = alembic_config(connection)
        command.upgrade(config, "head")
        number = int(ScriptDirectory.from_config(config).get_current_head() or 0) + 1
        command.revision(config, sys.argv[1], autogenerate=True, rev_id=f"{number:04}")
