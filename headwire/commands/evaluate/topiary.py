"""`headwire evaluate topiary FILE`: the Topiary paper's Tables 1 to 3."""

import click

from headwire.options import json_option, max_length_option, option, spacy_model_option
from headwire.output import note, print_json, print_table
from newstext.errors import HeadwireError


def _checked_variant(name: str) -> str:
    from topiary.variants import SYSTEMS

    for known in SYSTEMS:
        if known.lower() == name.lower():
            return known
    raise click.BadParameter(f"{name!r} is not one of {', '.join(SYSTEMS)}", param_hint="--variant")


@click.command()
@click.argument("path", metavar="FILE")
@option(
    "--variant",
    "variants",
    multiple=True,
    type=_checked_variant,
    metavar="NAME",
    help="Score only this system; may be repeated. baseline, Trim, Trim.E, Trim.HB, Trim.HB.E, "
    "Top, Top.E, Top.HB, Top.HB.E, UTD, or Headwire's own trimmer and topiary.",
)
@max_length_option
@spacy_model_option
@json_option
def command(
    path: str, variants: tuple[str, ...], max_length: int, spacy_model: str | None, as_json: bool
) -> None:
    """Score the Topiary paper's variants: lengths, ROUGE and BLEU.

    Each collection in FILE needs "references", a list of headlines. Topics are learnt from FILE.
    """
    from headwire.collection_files import parsed, read_records
    from topiary import discover_topics
    from topiary.scoring import TABLES, score
    from topiary.variants import SYSTEMS

    every = read_records(path)
    records = [record for record in every if record.references]
    if not records:
        raise HeadwireError(f'no collection in {path} has "references", a list of headlines')
    if len(records) < len(every):
        note(f"Left out {len(every) - len(records)} collections that have no references.")
    model = discover_topics(article for record in every for article in record.articles)
    collections = [each["topiary"] for each in parsed(records, ["topiary"], spacy_model)]
    references = [record.references for record in records]
    scores = {
        name: score([SYSTEMS[name](each, model, max_length) for each in collections], references)
        for name in variants or SYSTEMS
    }
    if as_json:
        for name, figures in scores.items():
            print_json({"system": name, **figures})
        return
    for number, (title, columns, decimals) in enumerate(TABLES, start=1):
        names = sorted(scores, key=lambda n: -scores[n][columns[0]]) if number > 1 else list(scores)
        click.echo(f"Table {number}: {title}")
        print_table(
            ["SYSTEM", *map(str.upper, columns)],
            [(name, *(f"{scores[name][c]:.{decimals}f}" for c in columns)) for name in names],
        )
        click.echo()
