"""`headwire feeds`: the list of feeds, and their health."""

import re
from pathlib import Path

import click

from headwire.options import db_option, json_option, option
from headwire.output import note, print_json, print_table
from headwire.poll_options import allow_private_option, poll_options
from newstext.errors import HeadwireError
from newstext.urls import without_secrets
from stream.feeds.settings import PollSettings

_HEADER = re.compile(r"([A-Za-z0-9_-]+) *: *([ -~]*)")


@click.group("feeds")
def command() -> None:
    """Add, remove and list feeds. A running daemon follows at once."""


def _headers(ctx: click.Context, param: click.Parameter, lines: list[str]) -> dict[str, str]:
    found = [_HEADER.fullmatch(line) for line in lines]
    if not all(found):
        raise click.BadParameter('write it as "Name: value", in ASCII')
    return {header[1].title(): header[2] for header in found if header}


@command.command()
@click.argument("addresses", metavar="URL...", nargs=-1, required=True)
# These two have no variable or setting: a secret meant for one feed would go to every other.
@click.option(
    "--header",
    "headers",
    multiple=True,
    callback=_headers,
    metavar='"NAME: VALUE"',
    help="Send this header to the feed's host.",
)
@click.option(
    "--user", metavar="NAME[:PASSWORD]", help="Log in; the password is asked for if it is left out."
)
@option("--check/--no-check", default=True, help="Fetch the feed now, to see that it works.")
@db_option
@poll_options
def add(
    addresses: tuple[str, ...],
    headers: dict[str, str],
    user: str | None,
    check: bool,
    target: str,
    poll_settings: PollSettings,
) -> None:
    """Add feeds, or the sites whose pages link to them."""
    from storage.database import open_database
    from stream.feeds.addresses import basic_authorization
    from stream.feeds.check import check_feeds
    from stream.feeds.subscriptions import subscribe

    if user:
        if ":" not in user:
            user += ":" + click.prompt("Password", hide_input=True, err=True)
        headers |= basic_authorization(user)
    with open_database(target) as db:
        result = subscribe(db, addresses, poll_settings.allow_private, headers)
        for entry in result.refused:
            note(f"{entry.origin}, {entry.place}: {entry.reason}")
        for url in result.known:
            note(f"Already there: {without_secrets(url)}{' (headers replaced)' if headers else ''}")
        for url in () if check else result.added:
            note(f"Added {without_secrets(url)}")
        for visit in check_feeds(db, set(result.added), poll_settings) if check else ():
            url = without_secrets(visit.moved_to or visit.feed.url)
            if visit.error:
                note(f"Added {url}, which fails now and will be tried again: {visit.error}")
            else:
                note(f"Added {url}: {visit.feed.title} (items: {len(visit.sightings or ())})")


@command.command()
@click.argument("names", metavar="NUMBER|URL...", nargs=-1, required=True)
@db_option
def remove(names: tuple[str, ...], target: str) -> None:
    """Stop polling feeds. Their articles stay."""
    from storage.database import open_database
    from stream.feeds.subscriptions import unsubscribe

    with open_database(target, create=False) as db:
        for url in unsubscribe(db, names):
            note(f"Removed {without_secrets(url)}")


@command.command("list")
@option("--problems", is_flag=True, help="Only the feeds that are broken or silent.")
@db_option
@json_option
def list_feeds(problems: bool, target: str, as_json: bool) -> None:
    """Show which feeds work, and since when and why the others do not."""
    from storage import feeds
    from storage.database import open_database

    with open_database(target, create=False) as db, db.read() as conn:
        listed = [f for f in feeds.health(conn) if not problems or f.status in ("broken", "silent")]
    if as_json:
        for feed in listed:
            print_json(feed)
    elif listed:
        print_table(
            ("feed", "status", "since (UTC)", "address", "reason or title"),
            ((f.id, f.status, f.since, f.url, f.reason or f.title) for f in listed),
        )
    else:
        note("No feed has a problem." if problems else "No feeds yet: see `headwire feeds add`.")


@command.command("import")
@click.argument("paths", metavar="FILE.opml...", nargs=-1, required=True)
@db_option
@allow_private_option
def import_lists(paths: tuple[str, ...], target: str, allow_private_feeds: bool) -> None:
    """Add the feeds of OPML lists. A bad entry is reported, and the rest go on."""
    from storage.database import open_database
    from stream.feeds.subscriptions import import_list

    failed = False
    with open_database(target) as db:
        for path in paths:
            try:
                result = import_list(db, path, allow_private_feeds)
            except HeadwireError as error:
                note(str(error))
                failed = True
                continue
            for entry in result.refused:
                note(f"{path}, {entry.place}: {entry.reason}")
            added, known, refused = len(result.added), len(result.known), len(result.refused)
            note(f"{path}: {added} added, {known} already there, {refused} refused")
            failed |= bool(refused) and not added + known
    if failed:
        raise click.exceptions.Exit(1)


@command.command()
@click.argument("file", metavar="[FILE.opml]", type=click.Path(path_type=Path), required=False)
@db_option
def export(file: Path | None, target: str) -> None:
    """Write the feeds as OPML, without their passwords and headers."""
    from storage import feeds
    from storage.database import open_database
    from stream.feeds.opml import write_opml

    with open_database(target, create=False) as db, db.read() as conn:
        opml = write_opml((feed.url, feed.title) for feed in feeds.all_feeds(conn)).encode()
    if file is None or str(file) == "-":
        click.echo(opml, nl=False)
        return
    try:
        file.write_bytes(opml)
    except OSError as error:
        raise HeadwireError(f"Cannot write {file}: {error.strerror}.") from None
