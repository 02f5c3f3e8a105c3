"""`headwire replay`, from file to stored headlines, against the stock spaCy pipeline.

python -m benchmarks.replay ARTICLES
"""

import sys
import tempfile
from pathlib import Path

from benchmarks.running import HEADWIRE, baseline_rate, load, seconds_of
from headwire.output import print_table


def main(path: str) -> None:
    articles = load(path)
    baseline = baseline_rate(articles)
    rates = {"stock spaCy pipeline": baseline}
    with tempfile.TemporaryDirectory() as folder:
        for roles in "cluster,headline", "cluster":
            db = Path(folder, f"{roles}.db")
            seconds = seconds_of(*HEADWIRE, "replay", path, "--db", db, "--roles", roles)
            rates[f"replay --roles {roles}"] = len(articles) / seconds
    print_table(
        [f"{len(articles):,} articles", "a second", "times the baseline"],
        [(name, f"{rate:,.0f}", f"{rate / baseline:.1f}") for name, rate in rates.items()],
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
