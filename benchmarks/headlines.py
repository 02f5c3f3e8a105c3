"""The published headline beside three ways to pick a title, and what its generators add.

python -m benchmarks.headlines may-collections.jsonl.gz allsides-val.jsonl.gz [--db headwire.db]
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable, Sequence
from statistics import fmean

from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.nlp.stemmers import Stemmer
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.utils import get_stop_words

from headlines import Models, write_headline
from headlines.contest import Contest
from headlines.evidence import Evidence
from headlines.records import MAX_LENGTH
from headlines.rouge import bootstrap, rouge
from headlines.shortening import shorten
from headlines.wording import FUNCTION_TERMS, terms, tokens
from headwire.collection_files import load_models, parsed, read_records
from headwire.output import print_table
from newstext.collection import Collection

GENERATORS = ("heady", "frequent-pattern", "topiary", "trimmer", "msc")


class Words:
    """Stands in for sumy's tokenizer, which would download NLTK data."""

    to_words = staticmethod(tokens)


def latest_title(collection: Collection) -> str:
    return collection.articles[-1].title


def lexrank(collection: Collection) -> str:
    summarizer = LexRankSummarizer(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    titles = [Sentence(a.title, Words()) for a in collection.articles if a.title]
    return "".join(map(str, summarizer(ObjectDocumentModel([Paragraph(titles)]), 1)))


def most_repeated_title(collection: Collection) -> str:
    """The title whose words the other articles repeat most, for its length."""
    used = Counter(t for a in collection.articles for t in set(terms(f"{a.title} {a.lead}")))

    def repeats(title: str) -> float:
        wording = terms(title[:MAX_LENGTH])
        return sum(used[t] - 1 for t in set(wording) - FUNCTION_TERMS) / (len(wording) + 10)

    return max((article.title for article in collection.articles), key=repeats)


PEERS: dict[str, Callable[[Collection], str]] = {
    "latest title": latest_title,
    "LexRank over titles (sumy)": lexrank,
    "most-repeated title": most_repeated_title,
}


def best_without(collection: Collection, models: Models, left_out: Sequence[str]) -> str | None:
    """The winner among the drafts that owe nothing to these methods, else the best title, cut."""
    contest = Contest(Evidence(collection), models, MAX_LENGTH)
    drafts = [
        draft
        for draft in contest.ranked()
        if draft.method not in left_out and (draft.stem or draft).method not in left_out
    ]
    sound = (draft.text for draft in drafts if contest.judge.fault(draft) is None)
    return next(sound, None) or shorten(drafts[0].text, MAX_LENGTH)


def measure(path: str, database: str | None) -> None:
    records = read_records(path)
    models = load_models(database, records)
    collections = [each["best"] for each in parsed(records, ["best"], None)]
    started = time.process_time()
    winners = [write_headline(collection, "best", models).headline for collection in collections]
    milliseconds = 1000 * (time.process_time() - started) / len(records)
    texts: dict[str, list[str | None]] = {
        name: [peer(collection) for collection in collections] for name, peer in PEERS.items()
    }
    texts["best, titles only"] = [best_without(c, models, GENERATORS) for c in collections]
    texts["best"] = [winner and winner.text for winner in winners]
    rows = []
    for name, written in texts.items():
        cut = (text and text.encode()[:MAX_LENGTH].decode(errors="ignore") for text in written)
        scores = [
            rouge(text, record.references)[0] for text, record in zip(cut, records, strict=True)
        ]
        rows.append((name, bootstrap(scores)))
    print(f"\n{path}: {len(records)} collections")
    print_table(
        ["", "ROUGE-1 F", "95% INTERVAL", "BEST / THIS"],
        [
            (name, f"{e.mean:.3f}", f"{e.low:.3f}-{e.high:.3f}", f"{rows[-1][1].mean / e.mean:.2f}")
            for name, e in rows
        ],
    )
    wins = Counter(winner.method for winner in winners if winner)
    print("wins:", ", ".join(f"{name} {n / len(records):.0%}" for name, n in wins.most_common()))
    parses = fmean(len(collection.parses) for collection in collections)
    print(f"a story: {parses:.1f} articles parsed, then {milliseconds:.1f} ms of CPU")


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("files", nargs="+")
    arguments.add_argument("--db", help="a database with trained models")
    given = arguments.parse_args()
    for path in given.files:
        measure(path, given.db)


if __name__ == "__main__":
    main()
