"""Which revision a database is at, and migrating it."""

from pathlib import Path

from sqlalchemy import Connection, inspect

import migrations
from newstext.errors import HeadwireError

FOLDER = Path(migrations.__file__).parent


def known_revisions() -> list[str]:
    """From the file names, because importing Alembic would slow every command."""
    return sorted(path.name.partition("_")[0] for path in FOLDER.glob("versions/[0-9]*.py"))


def is_current(conn: Connection, name: str, may_be_empty: bool) -> bool:
    """False if it needs migrating. Refuses what is not ours to migrate."""
    tables = inspect(conn).get_table_names()
    if "alembic_version" not in tables:
        if not may_be_empty:
            raise HeadwireError(f"{name} holds no Headwire data")
        if taken := sorted({"articles", "stories", "headlines"}.intersection(tables)):
            raise HeadwireError(f"{name} has another program's table `{taken[0]}`; use a new one")
        return False
    revision = conn.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    known = known_revisions()
    if revision not in known:
        raise HeadwireError(
            f"{name} is from a newer release of Headwire or another program (schema {revision}; "
            f"this release reads up to {known[-1]}). It was left untouched: upgrade Headwire"
        )
    return bool(revision == known[-1])


def upgrade(conn: Connection) -> None:
    """Runs in the caller's write transaction, so processes that start together take turns."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": conn})
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    command.upgrade(config, "head")
