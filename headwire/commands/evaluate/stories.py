"""`headwire evaluate stories FILE`: the clusterer's B-cubed scores."""

from dataclasses import asdict

import click

from headwire.options import field_option, json_option, option
from headwire.output import note, print_json, print_table
from newstext.article import Rejected


@click.command()
@click.argument("path", metavar="FILE")
@option("--label", default="story", metavar="KEY", help="The key that names the true story.")
@field_option
@json_option
def command(path: str, label: str, fields: dict[str, str], as_json: bool) -> None:
    """Score the clusterer with B-cubed.

    Clusters every article in FILE, without a database, and scores those that name their true
    story. The big scores cover the articles whose true or found story has five or more.
    """
    from clustering import Clusterer
    from clustering.scores import b_cubed, credits
    from headwire.labelled_stories import read_labelled

    def report(rejected: Rejected) -> None:
        note(f"Left out {rejected.origin}, {rejected.place}: {rejected.reason}")

    items = read_labelled(path, report, label, fields)
    placements = Clusterer().add(list(enumerate(item.article for item in items))).placements
    true = [item.story for item in items if item.story is not None]
    found = [placed.story_id for placed in placements if items[placed.article_id].story is not None]
    scores = asdict(b_cubed(credits(true, found)))
    row = {name: score if score is None else round(score, 4) for name, score in scores.items()}
    row |= {
        "articles": len(true),
        "stories": len(set(found) - {None}) + found.count(None),
        "true_stories": len(set(true)),
    }
    if as_json:
        print_json(row)
    else:
        print_table(["MEASURE", "VALUE"], row.items())
