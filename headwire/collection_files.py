"""Reading and parsing a file of collections, for `headline` and `evaluate headlines`."""

from collections.abc import Iterator, Sequence

from headlines import Models, choose_for_parsing
from headwire.output import note
from newstext.article import Rejected
from newstext.collection import Collection
from newstext.errors import HeadwireError
from newstext.model import locate_model
from stream.files import CollectionRecord, read_collections
from topiary import discover_topics

BATCH_COLLECTIONS = 32  # enough sentences to fill the parser's batches


def read_records(path: str) -> list[CollectionRecord]:
    """What is not a collection or an article is reported and left out."""
    records, rejected = [], 0
    for item in read_collections(path):
        if isinstance(item, Rejected):
            rejected += 1
            note(f"skipped {item.origin}, {item.place}: {item.reason}")
        else:
            records.append(item)
    if rejected and not records:
        raise HeadwireError(f"{path} holds no collection")
    return records


def load_models(target: str | None, records: Sequence[CollectionRecord]) -> Models:
    """The database's active models. Topics that it lacks are learnt from the file."""
    stored = _stored_models(target) if target else Models()
    topics = stored.topics or discover_topics(a for record in records for a in record.articles)
    return Models(stored.events, topics)


def _stored_models(target: str) -> Models:
    from storage.database import open_database
    from stream.active_models import ActiveModels

    active = ActiveModels()
    with open_database(target, create=False) as db, db.read() as conn:
        active.refresh(conn)
    return active.models


def parsed(
    records: Sequence[CollectionRecord], methods: Sequence[str], spacy_model: str | None
) -> Iterator[dict[str, Collection]]:
    """For each record, the collection as each method takes it. No article is parsed twice."""
    parser = None
    for start in range(0, len(records), BATCH_COLLECTIONS):
        batch = [Collection(r.articles, {}) for r in records[start : start + BATCH_COLLECTIONS]]
        wanted = [{method: choose_for_parsing(c, method) for method in methods} for c in batch]
        places = [sorted(set().union(*by_method.values())) for by_method in wanted]
        if any(places):
            from newstext.parsing import Parser

            parser = parser or Parser(locate_model(spacy_model))
            batch = parser.complete(list(zip(batch, places, strict=True)))
        for collection, by_method in zip(batch, wanted, strict=True):
            yield {
                method: Collection(collection.articles, {p: collection.parses[p] for p in own})
                for method, own in by_method.items()
            }
