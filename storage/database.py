"""Opening a database, and its two kinds of transaction."""

import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar, cast

import orjson
from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from newstext.errors import HeadwireError
from storage import schema
from storage.errors import explain

if TYPE_CHECKING:
    from sqlalchemy.dialects.sqlite import Insert

BUSY_SECONDS = 30
CONNECT_SECONDS = 10
# PostgreSQL ends a writer that is paused inside its transaction, so that a standby can take over.
PAUSED_WRITER_SECONDS = 20
SQLITE_CACHE_KIB = 32_000
SQLITE_WAL_BYTES = 64 * 2**20
WRITER_LOCK = int.from_bytes(b"headwire")
MAX_PARAMETERS = 5_000

T = TypeVar("T")


class Database:
    """Writers take turns on both databases, so no write can deadlock or miss another."""

    def __init__(self, url: URL) -> None:
        self.url = url
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self.name = url.database or "" if self.is_sqlite else url.set(query={}).render_as_string()
        self.engine = _sqlite_engine(url) if self.is_sqlite else _postgresql_engine(url)
        self._writer = threading.Lock()  # fairer between threads than SQLite's polling

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """One consistent snapshot."""
        with self._connect() as conn:
            conn.exec_driver_sql(
                "BEGIN" if self.is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
            )
            yield conn

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """Commits at the end of the block, or rolls back. Not re-entrant."""
        with self._writer, self._connect() as conn:
            conn.exec_driver_sql(
                "BEGIN IMMEDIATE"
                if self.is_sqlite
                else f"SELECT set_config('idle_in_transaction_session_timeout', "
                f"'{PAUSED_WRITER_SECONDS}s', true), pg_advisory_xact_lock({WRITER_LOCK})"
            )
            yield conn
            conn.commit()

    def bring_up_to_date(self, create: bool) -> None:
        with self.read() as conn:
            if schema.is_current(conn, self.name, may_be_empty=create):
                return
        if self.is_sqlite:
            with self._writer, self._connect() as conn:
                conn.exec_driver_sql("PRAGMA journal_mode = WAL")
        with self.write() as conn:
            schema.upgrade(conn)

    def close(self) -> None:
        self.engine.dispose()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[type[Self], tuple[URL]]:
        """A child process gets connections of its own."""
        return type(self), (self.url,)

    @contextmanager
    def _connect(self) -> Iterator[Connection]:
        try:
            with self.engine.connect() as conn:
                yield conn
        except DBAPIError as error:
            if explained := explain(error, self.name):
                raise explained from error
            raise


def open_database(target: str | Path, create: bool = True) -> Database:
    """Opens a SQLite path or a SQLAlchemy URL, and migrates it if it is from an older release."""
    db = Database(_url(str(target)))
    if db.is_sqlite and not create and not Path(db.name).exists():
        raise HeadwireError(
            f"there is no database at {db.name}; make one with `headwire run` or "
            "`headwire replay`, or name another with --db"
        )
    if db.is_sqlite and not Path(db.name).exists():
        Path(db.name).touch(mode=0o600)  # it will hold feed credentials and alert destinations
    try:
        db.bring_up_to_date(create)
    except BaseException:
        db.close()
        raise
    return db


def upsert(conn: Connection, table: Table) -> "Insert":
    """An INSERT with the `on_conflict_*` methods, which both dialects spell alike."""
    return cast("Insert", import_module(f"sqlalchemy.dialects.{conn.dialect.name}").insert(table))


def replace_rows(conn: Connection, table: Table, rows: Sequence[Mapping[str, object]]) -> None:
    """Inserts the rows, overwriting any that have the same primary key."""
    if rows:
        insert = upsert(conn, table)
        changed = {name: insert.excluded[name] for name in rows[0] if not table.c[name].primary_key}
        conn.execute(
            insert.on_conflict_do_update(index_elements=table.primary_key, set_=changed), rows
        )


def chunks(values: Sequence[T], size: int = MAX_PARAMETERS) -> Iterator[Sequence[T]]:
    """Slices that are short enough for an IN list."""
    return (values[start : start + size] for start in range(0, len(values), size))


def _url(target: str) -> URL:
    if "://" not in target:
        url = URL.create("sqlite", database=str(Path(target).expanduser()))
    else:
        try:
            url = make_url(target)
        except (ArgumentError, ValueError):
            raise HeadwireError("--db is neither a file path nor a valid database URL") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite":
        raise HeadwireError(f"--db takes SQLite or PostgreSQL, not {url.get_backend_name()}")
    if url.database in (None, "", ".", ":memory:"):
        raise HeadwireError("--db needs a file: several processes share the database")
    return url


def _engine(url: URL, **connect_args: object) -> Engine:
    return create_engine(
        url,
        connect_args={key: value for key, value in connect_args.items() if key not in url.query},
        max_overflow=-1,
        pool_pre_ping=url.get_backend_name() != "sqlite",
        hide_parameters=True,
        json_serializer=lambda value: orjson.dumps(value).decode(),
    )


def _postgresql_engine(url: URL) -> Engine:
    if "@" in (url.host or ""):  # the rest of the password would be shown as the host
        raise HeadwireError("--db has an @ in its password; write it as %40")
    return _engine(url, connect_timeout=CONNECT_SECONDS, client_encoding="utf8")


def _sqlite_engine(url: URL) -> Engine:
    engine = _engine(url, timeout=BUSY_SECONDS, isolation_level=None)  # we say BEGIN ourselves

    @event.listens_for(engine, "connect")
    def set_up(connection: sqlite3.Connection, record: object) -> None:
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute(f"PRAGMA cache_size = -{SQLITE_CACHE_KIB}")
        connection.execute(f"PRAGMA journal_size_limit = {SQLITE_WAL_BYTES}")

    return engine
