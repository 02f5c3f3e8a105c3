"""`headwire headline FILE`: a headline for each collection in a file."""

import click

from headwire.options import max_length_option, option, spacy_model_option
from headwire.output import print_json

models_option = option(
    "--db",
    "target",
    metavar="PATH|URL",
    help="The database whose trained models to use. Without it, none is opened or made.",
)


def checked_method(name: str) -> str:
    from headlines import METHODS

    if name not in METHODS:
        raise click.BadParameter(
            f"{name!r} is not one of {', '.join(METHODS)}", param_hint="--method"
        )
    return name


@click.command()
@click.argument("path", metavar="FILE")
@option(
    "--method",
    default="best",
    type=checked_method,
    metavar="NAME",
    help="best, heady, frequent-pattern, topiary, trimmer, topics, topicsum, msc, frequent-title "
    "or latest-title.",
)
@models_option
@max_length_option
@spacy_model_option
def command(
    path: str, method: str, target: str | None, max_length: int, spacy_model: str | None
) -> None:
    """Write a headline for each collection in a file.

    A collection is a line {"id": ..., "articles": [...]}, and "-" is standard input. Prints one
    line {"id", "headline", "method"} for each; the headline is null if the method has none.
    """
    from headlines import write_headline
    from headwire.collection_files import load_models, parsed, read_records

    records = read_records(path)
    models = load_models(target, records)
    for record, collection in zip(records, parsed(records, [method], spacy_model), strict=True):
        found = write_headline(collection[method], method, models, max_length).headline
        print_json(
            {
                "id": record.id,
                "headline": found.text if found else None,
                "method": found.method if found else method,
            }
        )
