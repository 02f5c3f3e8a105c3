"""Questions about a dependency tree that several rules ask."""

from newstext.sentence import Sentence, Word

SUBJECTS = ("nsubj", "nsubjpass", "csubj", "expl")
DASHES = frozenset({"-", "--", "---", "—", "–", "_", "|"})
NAMES = frozenset(
    {"PERSON", "ORG", "GPE", "LOC", "FAC", "NORP", "EVENT", "PRODUCT", "WORK_OF_ART", "LAW"}
)
FINITE = frozenset({"VBD", "VBZ", "VBP", "MD"})
TIMES = ("DATE", "TIME")


def child(sentence: Sentence, head: Word, *relations: str) -> Word | None:
    for word in sentence.children[head.i]:
        if word.dep in relations:
            return word
    return None


def subject_of(sentence: Sentence, verb: Word) -> Word | None:
    return child(sentence, verb, *SUBJECTS)


def is_verb(word: Word) -> bool:
    return word.tag.startswith(("VB", "MD"))


def is_finite(sentence: Sentence, verb: Word) -> bool:
    """Whether the verb, or one that helps it, has a tense."""
    helpers = (word for word in sentence.children[verb.i] if word.dep in ("aux", "auxpass"))
    return any(word.tag in FINITE for word in (verb, *helpers))


def first_place(sentence: Sentence, word: Word) -> int:
    """Where the word's phrase begins."""
    while (below := sentence.children[word.i]) and below[0].i < word.i:
        word = below[0]
    return word.i


def last_place(sentence: Sentence, word: Word) -> int:
    while (below := sentence.children[word.i]) and below[-1].i > word.i:
        word = below[-1]
    return word.i


def is_break(word: Word) -> bool:
    """A comma, bracket, colon or dash: anything that parts two phrases of a sentence."""
    return word.text in ",;:([" or (word.text in DASHES and (word.space or word.text != "-"))


def is_set_off(sentence: Sentence, word: Word) -> bool:
    """Whether punctuation marks the word's phrase as an aside."""
    start = first_place(sentence, word)
    return is_break(sentence.words[start]) or (start > 0 and is_break(sentence.words[start - 1]))


def is_hyphen(sentence: Sentence, place: int) -> bool:
    """Whether a hyphen or slash here joins its neighbours into one word."""
    words = sentence.words
    return (
        0 < place < len(words) - 1
        and words[place].text in ("-", "/", "‑")
        and not words[place].space
        and not words[place - 1].space
    )


def is_prose(sentence: Sentence) -> bool:
    """Whether it ends as a lead does, and not as a title."""
    words = sentence.words
    return words[-1].text.endswith(".") or (len(words) > 1 and words[-2].text == ".")
