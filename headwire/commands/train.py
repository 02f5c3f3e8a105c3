"""`headwire train`: retraining now."""

from dataclasses import asdict

import click

from headwire.options import db_option, json_option
from headwire.output import print_json


@click.command()
@db_option
@json_option
def command(target: str, as_json: bool) -> None:
    """Retrain the event and topic models from the stored stories.

    The new event model goes into service unless it explains held-out stories worse than the one
    that is. A running daemon follows without a restart.
    """
    from storage.database import open_database

    with open_database(target, create=False) as db:
        from stream.training import retrain

        version, report = retrain(db)
    if as_json:
        print_json({"version": version, **asdict(report)})
        return
    click.echo(
        f"Model {version}: {report.events:,} events and {report.patterns:,} patterns "
        f"from {report.stories:,} {'story' if report.stories == 1 else 'stories'}."
    )
    if report.rival_score is not None:
        click.echo(
            f"Log-likelihood on the {report.held_out:,} held out: {report.score:.3f} a group, "
            f"against {report.rival_score:.3f} for the model that was in service."
        )
    elif not report.promoted:
        click.echo("There are too few stories to judge it by.")
    if report.promoted:
        click.echo("It is now in service.")
    else:
        click.echo(f"The old model stays. To use this one: headwire models rollback {version}")
