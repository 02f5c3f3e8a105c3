"""`headwire stories`: list or export the stories that have a headline."""

from dataclasses import astuple, fields
from datetime import datetime

import click

from headwire.filters import MAX_COUNT, TABLE_ROWS, filter_options, limited
from headwire.options import db_option, json_option, option
from headwire.output import note, print_json, print_table
from headwire.spreadsheet import print_csv


@click.command()
@db_option
@option("--search", metavar="QUERY", help="Only stories with an article that matches.")
@option(
    "--min-outlets",
    type=click.IntRange(1, MAX_COUNT),
    metavar="N",
    help="Only stories that this many outlets carry.",
)
@filter_options
@json_option
@option("--csv", "as_csv", is_flag=True, help="Print CSV that is safe in a spreadsheet.")
def command(
    target: str,
    search: str | None,
    min_outlets: int | None,
    since: datetime | None,
    until: datetime | None,
    outlet: str | None,
    limit: int | None,
    as_json: bool,
    as_csv: bool,
) -> None:
    """List the stories that have a headline, latest first."""
    from storage.database import open_database
    from storage.listing import Story, StoryFilter, headlined_stories
    from storage.search_terms import BadQuery, parse_query

    if as_json and as_csv:
        raise click.UsageError("choose either --json or --csv")
    try:
        query = None if search is None else parse_query(search)
    except BadQuery as error:
        raise click.UsageError(str(error)) from None
    wanted = StoryFilter(since, until, outlet, min_outlets, query)
    limit = limit or (None if as_json or as_csv else TABLE_ROWS)
    with open_database(target, create=False) as db, db.read() as conn:
        stories = limited(lambda n: headlined_stories(conn, wanted, limit=n), limit)
        if as_json:
            for story in stories:
                print_json(story)
        elif as_csv:
            print_csv([field.name for field in fields(Story)], map(astuple, stories))
        elif found := list(stories):
            print_table(
                ["ID", "LATEST (UTC)", "ARTICLES", "OUTLETS", "HEADLINE"],
                (
                    (s.story_id, s.last_published_at, s.article_count, s.source_count, s.headline)
                    for s in found
                ),
            )
        elif wanted == StoryFilter():
            note("No story has a headline yet. A story gets one at five articles.")
        else:
            note("No story matches.")
