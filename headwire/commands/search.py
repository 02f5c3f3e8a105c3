"""`headwire search`: find articles by the words of their title and lead."""

from datetime import datetime

import click

from headwire.filters import TABLE_ROWS, filter_options, limited
from headwire.options import db_option, json_option
from headwire.output import note, print_json, print_table


@click.command()
@click.argument("words", metavar="QUERY...", nargs=-1, required=True)
@db_option
@filter_options
@json_option
def command(
    words: tuple[str, ...],
    target: str,
    since: datetime | None,
    until: datetime | None,
    outlet: str | None,
    limit: int | None,
    as_json: bool,
) -> None:
    """Search the titles and leads of all articles, newest first.

    A query has words, "exact phrases", OR and -exclusions. Quote it for the shell:

    headwire search 'strike OR walkout "port of Velmar" -football'
    """
    from storage.database import open_database
    from storage.search import Search, find_articles
    from storage.search_terms import BadQuery, parse_query

    try:
        search = Search(parse_query(" ".join(words)), since, until, outlet)
    except BadQuery as error:
        raise click.UsageError(str(error)) from None
    limit = limit or (None if as_json else TABLE_ROWS)
    with open_database(target, create=False) as db, db.read() as conn:
        found = limited(lambda n: find_articles(conn, search, limit=n), limit)
        if as_json:
            for hit in found:
                print_json(hit)
        elif hits := list(found):
            print_table(
                ["PUBLISHED (UTC)", "STORY", "OUTLET", "TITLE"],
                ((h.published_at, h.story_id, h.source, h.title or h.lead) for h in hits),
            )
        else:
            note("No article matches.")
