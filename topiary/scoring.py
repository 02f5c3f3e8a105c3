"""The measures of the paper's Tables 1 to 3, by rouge-score and sacrebleu."""

from collections.abc import Sequence
from itertools import zip_longest
from statistics import fmean

from rouge_score.rouge_scorer import RougeScorer
from sacrebleu.metrics.bleu import BLEU

ROUGES = {f"rouge-{n}".lower(): f"rouge{n}" for n in "1234L"}
BLEUS = {f"bleu-{n}": n for n in range(1, 5)}
TABLES = (  # title, columns, decimals
    ("Headline lengths", ("words", "characters"), 1),
    ("ROUGE recall, sorted by ROUGE-1", tuple(ROUGES), 4),
    ("BLEU, sorted by BLEU-1", tuple(BLEUS), 4),
)


def score(headlines: Sequence[str], references: Sequence[Sequence[str]]) -> dict[str, float]:
    """Every column of `TABLES`. A missing headline is "", and scores zero."""
    figures = {
        "words": fmean(len(headline.split()) for headline in headlines),
        "characters": fmean(map(len, headlines)),
    }
    scorer = RougeScorer(list(ROUGES.values()), use_stemmer=True)
    rows = [
        [scorer.score(reference, headline) for reference in own]
        for headline, own in zip(headlines, references, strict=True)
    ]
    for column, measure in ROUGES.items():
        figures[column] = fmean(fmean(each[measure].recall for each in row) for row in rows)
    streams = list(zip_longest(*references))  # sacrebleu takes None for a missing reference
    for column, order in BLEUS.items():
        bleu = BLEU(lowercase=True, max_ngram_order=order, smooth_method="none")
        figures[column] = bleu.corpus_score(headlines, streams).score / 100
    return figures
