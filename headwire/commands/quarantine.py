"""`headwire quarantine`: the input that could not be read."""

from collections.abc import Mapping, Sequence

import click

from headwire.options import db_option, field_option, json_option
from headwire.output import note, print_json, print_table

SHOWN_PAYLOAD_BYTES = 60

_ids = click.argument("ids", metavar="[ID]...", nargs=-1, type=click.IntRange(1, 2**63 - 1))


@click.group()
def command() -> None:
    """List, retry or drop the messages and records that could not be read."""


@command.command("list")
@_ids
@db_option
@json_option
def list_entries(ids: Sequence[int], target: str, as_json: bool) -> None:
    """Show what was set aside, where it came from, and why. --json includes each payload."""
    from storage import quarantine
    from storage.database import open_database

    rows = []
    with open_database(target, create=False) as db, db.read() as conn:
        for entry in quarantine.entries(conn, ids):
            item = entry.item
            row = {
                "id": entry.id,
                "seen_at": entry.seen_at,
                "origin": item.origin,
                "place": item.place,
                "reason": item.reason,
            }
            if as_json:
                print_json(row | {"payload": _text(item.payload)})
            else:
                rows.append([*row.values(), _text(item.payload[:SHOWN_PAYLOAD_BYTES])])
    if rows:
        print_table(["ID", "SEEN", "ORIGIN", "PLACE", "REASON", "BEGINS"], rows)
    elif not as_json:
        note("Nothing by that id is in quarantine." if ids else "Nothing is in quarantine.")


@command.command()
@_ids
@db_option
@field_option
def retry(ids: Sequence[int], target: str, fields: Mapping[str, str]) -> None:
    """Read the entries again, or all of them. Those that are now articles go to the clusterer."""
    from storage.database import open_database
    from stream.retry import retry_quarantined

    with open_database(target, create=False) as db:
        queued, left = retry_quarantined(db, ids, fields)
    if ids and not queued + left:
        raise click.ClickException("nothing by that id is in quarantine")
    note(f"{queued} queued for the daemon, or for `headwire run --once`; {left} still unreadable.")


@command.command()
@_ids
@click.option("--all", "everything", is_flag=True, help="Drop every entry.")
@db_option
def drop(ids: Sequence[int], everything: bool, target: str) -> None:
    """Delete entries for good."""
    if bool(ids) == everything:
        raise click.UsageError("give either the ids of the entries or --all")
    from storage import quarantine
    from storage.database import open_database

    with open_database(target, create=False) as db, db.write() as conn:
        found = [entry.id for entry in quarantine.entries(conn, ids)]
        if unknown := set(ids).difference(found):
            raise click.ClickException(f"there is no entry {min(unknown)} in quarantine")
        quarantine.remove(conn, found)
    note(f"Dropped {len(found)}.")


def _text(payload: bytes) -> str:
    return payload.decode(errors="backslashreplace")
