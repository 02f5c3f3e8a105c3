"""`headwire watch`: watchlists and where their alerts go."""

from dataclasses import asdict
from datetime import UTC, datetime

import click

from headwire.options import db_option, json_option, option
from headwire.output import note, print_json, print_table
from newstext.errors import HeadwireError


@click.group()
def command() -> None:
    """Watch for words, and get one alert for each story that has them."""


@command.command()
@click.argument("query")
@option("--name", help="What to call it. By default, the query.")
@option("--webhook", metavar="URL", show_default=False, help="POST signed JSON to this address.")
@option("--secret", show_default=False, help="The webhook's secret. By default one is made up.")
@option(
    "--notify",
    metavar="APPRISE_URL",
    show_default=False,
    help="Notify through Apprise, as in slack://... or mailtos://...",
)
@option("--page-url", metavar="URL", help="Where readers reach the web page, for links in alerts.")
@db_option
@json_option
def add(
    query: str,
    name: str | None,
    webhook: str | None,
    secret: str | None,
    notify: str | None,
    page_url: str | None,
    target: str,
    as_json: bool,
) -> None:
    """Watch for QUERY, written as for a search: 'port strike "Harbour Board" -football'.

    Without --webhook or --notify, the watch has only its Atom feed.
    """
    from storage import watches
    from storage.database import open_database
    from stream.alerts.webhook import is_web_address, webhook_destination

    if webhook is not None and notify is not None:
        raise click.UsageError("a watch takes --webhook or --notify; add a second watch for both")
    if page_url and not is_web_address(page_url):
        raise click.UsageError("--page-url needs an http:// or https:// address")
    query = " ".join(query.split())
    name = query if name is None else name.strip()
    try:
        watches.check(name, query)
        to = None if webhook is None else webhook_destination(webhook, secret)
        if notify is not None:
            from stream.alerts.notification import apprise_destination

            to = apprise_destination(notify)
    except HeadwireError as error:
        raise click.UsageError(str(error)) from None
    with open_database(target) as db, db.write() as conn:
        watch = watches.add(conn, name, query, to, page_url)
    new_secret = to.secret if to and secret is None else None
    if as_json:
        print_json(asdict(watch) | {"secret": new_secret})
        return
    note(
        f"Added watch {watch.id}. " + (f"Alerts go by {to.service}." if to else "It has no alerts.")
    )
    if new_secret:
        note("This secret signs them, and is not shown again:")
        click.echo(new_secret)


@command.command("list")
@db_option
@json_option
def list_watches(target: str, as_json: bool) -> None:
    """List the watches, without their addresses or secrets."""
    from storage import watches
    from storage.database import open_database

    with open_database(target, create=False) as db, db.read() as conn:
        known = watches.all_watches(conn)
    if as_json:
        for watch in known:
            print_json(watch)
    elif known:
        print_table(
            ["ID", "NAME", "ALERTS BY", "PENDING", "LAST ERROR", "QUERY"],
            [(w.id, w.name, w.service or "-", w.pending, w.last_error, w.query) for w in known],
        )
    else:
        note("There are no watches. Add one with `headwire watch add QUERY`.")


@command.command()
@click.argument("watch", metavar="NAME|ID")
@db_option
def remove(watch: str, target: str) -> None:
    """Remove a watch, and any alerts of it that are still undelivered."""
    from storage import watches
    from storage.database import open_database

    with open_database(target, create=False) as db, db.write() as conn:
        found = watches.find(conn, watch)
        watches.remove(conn, found.id)
    note(f"Removed watch {found.id}, {found.name}.")


@command.command("test")
@click.argument("watch", metavar="NAME|ID")
@db_option
def send_sample(watch: str, target: str) -> None:
    """Send a sample alert to a watch's destination now."""
    from storage import watches
    from storage.database import open_database
    from stream.alerts.delivery import send_to
    from stream.alerts.payload import encode_sample

    with open_database(target, create=False) as db, db.read() as conn:
        found = watches.find(conn, watch)
        to = watches.destination(conn, found.id)
    if to is None:
        raise HeadwireError(f"the watch {found.name!r} has no destination")
    if reason := send_to(to, encode_sample(found, datetime.now(UTC))):
        raise HeadwireError(f"the sample was not delivered: {reason}")
    note("Delivered.")
