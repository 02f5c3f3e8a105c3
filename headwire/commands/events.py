"""`headwire events`: what the model has learnt."""

import click

from headwire.options import db_option, json_option, option
from headwire.output import note, print_json, print_table


@click.command()
@click.argument("word", required=False, default="")
@option("--limit", type=click.IntRange(min=1), default=20, help="The most events to show.")
@db_option
@json_option
def command(word: str, limit: int, target: str, as_json: bool) -> None:
    """Show the strongest learnt events: clusters of patterns that report the same thing.

    With WORD, only those that have it in a pattern. [1] and [2] stand for entities, and the
    chance is that of finding the pattern in a story of that event.
    """
    from storage import models
    from storage.database import open_database

    with open_database(target, create=False) as db, db.read() as conn:
        learnt = models.strongest_events(conn)
    events = [
        event
        for event in learnt or ()
        if any(word.lower() in found["pattern"].lower() for found in event["patterns"])
    ][:limit]
    if learnt is None:
        note(models.NO_MODEL.capitalize() + ".")
    elif not learnt:
        note("The model has found no events yet: it needs more stories.")
    elif not events:
        note(f"None of the {len(learnt)} strongest events has a pattern with {word!r}.")
    elif as_json:
        for event in events:
            print_json(event)
    else:
        print_table(
            ("event", "stories", "chance", "pattern"),
            (
                (
                    *((None, None) if row else (event["event"], event["stories"])),
                    f"{found['probability']:.2f}",
                    found["pattern"],
                )
                for event in events
                for row, found in enumerate(event["patterns"])
            ),
        )
