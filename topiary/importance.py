"""How likely each word of a sentence is to be in a headline."""

from topiary.outline import Outline


def word_values(outline: Outline) -> list[float]:
    return [
        (1.0 if word.pos in ("NOUN", "PROPN", "VERB", "NUM") else 0.4) / (2 + depth)
        for word, depth in zip(outline.sentence.words, outline.depths, strict=True)
    ]
