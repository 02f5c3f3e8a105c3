"""Rebuilds newstext/spellings.txt.gz from the English word frequencies of spacy-lookups-data (MIT).

python -m benchmarks.topiary_lexicon en_lexeme_prob.json.gz
"""

import gzip
import sys
from collections import defaultdict
from pathlib import Path

import orjson

from newstext.spelling import LEXICON

RAREST = -18.0  # log probability; below it the table is mostly slips of the finger
UNSEEN = -20.0
ACRONYM_LEAD = 0.5  # how far "NATO" must lead "Nato" and "nato", in log probability
BRAND_LAG = 1.0  # how far "YouTube" may trail "youtube", as people type carelessly


def entry(word: str, forms: dict[str, float]) -> str:
    lower, title = forms.get(word, UNSEEN), forms.get(word.title(), UNSEEN)
    odd = max(
        (f for f in forms if f not in (word, word.title())), key=forms.__getitem__, default=""
    )
    if odd and forms[odd] - max(lower, title) > (ACRONYM_LEAD if odd.isupper() else -BRAND_LAG):
        return f"{odd} 9"
    return f"{word} {max(-9, min(9, round(2 * (title - lower))))}"


def main(table: str) -> None:
    words: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for form, log_probability in orjson.loads(gzip.decompress(Path(table).read_bytes())).items():
        if form.isascii() and form.isalpha() and len(form) > 1:
            words[form.lower()][form] = log_probability
    lines = [entry(w, forms) for w, forms in sorted(words.items()) if max(forms.values()) > RAREST]
    lines = [line for line in lines if not (line.islower() and int(line.split()[1]) >= 3)]
    LEXICON.write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))
    print(f"{len(lines)} words, {LEXICON.stat().st_size} bytes")


if __name__ == "__main__":
    main(sys.argv[1])
