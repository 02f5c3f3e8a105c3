"""`headwire evaluate headlines FILE`: the HEADY paper's Table 2, for every method."""

import click

from headwire.commands.headline import models_option
from headwire.options import json_option, max_length_option, spacy_model_option
from headwire.output import note, print_json, print_table
from newstext.errors import HeadwireError


@click.command()
@click.argument("path", metavar="FILE")
@models_option
@max_length_option
@spacy_model_option
@json_option
def command(
    path: str, target: str | None, max_length: int, spacy_model: str | None, as_json: bool
) -> None:
    """Score every headline method with ROUGE.

    Each collection in FILE needs "references", a list of headlines. Prints F-scores with 95%
    bootstrap intervals, best first by ROUGE-2. A missing headline scores zero.
    """
    from headlines import METHODS, write_headline
    from headlines.rouge import MEASURES, bootstrap, rouge
    from headwire.collection_files import load_models, parsed, read_records

    every = read_records(path)
    records = [record for record in every if record.references]
    if not records:
        raise HeadwireError(f'no collection in {path} has "references", a list of headlines')
    if len(records) < len(every):
        note(f"Left out {len(every) - len(records)} collections that have no references.")
    models = load_models(target, every)
    if models.events is None:
        note("With no trained event model (--db), heady is the same as frequent-pattern.")
    texts: dict[str, list[str | None]] = {method: [] for method in METHODS}
    for collections in parsed(records, METHODS, spacy_model):
        for method, collection in collections.items():
            found = write_headline(collection, method, models, max_length).headline
            texts[method].append(found.text if found else None)
    rows = []
    for method, written in texts.items():
        scores = map(rouge, written, (record.references for record in records))
        estimates = dict(zip(MEASURES, map(bootstrap, zip(*scores, strict=True)), strict=True))
        rows.append((method, sum(map(bool, written)) / len(written), estimates))
    rows.sort(key=lambda row: -row[2]["rouge2"].mean)
    if as_json:
        for method, answered, estimates in rows:
            measures = {name: estimate._asdict() for name, estimate in estimates.items()}
            print_json({"method": method, "answered": answered, **measures})
    else:
        print_table(
            ["METHOD", "ANSWERED", "ROUGE-1", "ROUGE-2", "ROUGE-SU4"],
            [
                (
                    method,
                    f"{answered:.0%}",
                    *("{:.3f} ({:.3f}-{:.3f})".format(*e) for e in es.values()),
                )
                for method, answered, es in rows
            ],
        )
