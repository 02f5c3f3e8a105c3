"""`headwire models`: the versions of the event model."""

from dataclasses import asdict

import click

from headwire.options import db_option, json_option
from headwire.output import note, print_json, print_table


@click.group("models")
def command() -> None:
    """List the trained event models, or go back to an earlier one."""


@command.command("list")
@db_option
@json_option
def list_models(target: str, as_json: bool) -> None:
    """Show every version, and how it did against the model that was then in service."""
    from storage import models
    from storage.database import open_database

    with open_database(target, create=False) as db, db.read() as conn:
        versions = models.history(conn)
    if not versions:
        note(models.NO_MODEL.capitalize() + ".")
    elif as_json:
        for version in versions:
            fields = asdict(version)
            report = fields.pop("report")
            print_json(fields | report)
    else:
        print_table(
            ("version", "trained (UTC)", "stories", "events", "score", "rival's", "state"),
            (
                (
                    *(v.version, v.trained_at, v.report.stories, v.report.events),
                    *(s and f"{s:.3f}" for s in (v.report.score, v.report.rival_score)),
                    v.state,
                )
                for v in versions
            ),
        )


@command.command()
@click.argument("version", type=int, required=False)
@db_option
def rollback(version: int | None, target: str) -> None:
    """Put the previous model, or VERSION, in service. A running daemon follows."""
    from storage import models
    from storage.database import open_database

    with open_database(target, create=False) as db, db.write() as conn:
        active = models.roll_back(conn, version)
    note(f"Model {active} is now in service.")
