"""Section 3.2's emergency shortening, and two last resorts before giving up."""

from newstext.sentence import Sentence, Word
from topiary import vocabulary as words
from topiary.completeness import is_bound, is_incomplete
from topiary.syntax import (
    NAMES,
    TIMES,
    child,
    is_verb,
)


def adverb(sentence: Sentence, word: Word) -> bool:
    """ "Council swiftly backs plan" -> "Council backs plan"."""
    head = sentence.words[word.head]
    if word.dep == "npadvmod":
        whole = all(w.entity in TIMES for w in (word, *sentence.children[word.i]))
        return whole and is_verb(head) and head.dep != "amod"
    if any(following.text == "that" for following in sentence.words[word.i + 1 : word.i + 2]):
        return False  # "now that"
    if word.lemma in ("also", "now", "still", "already", "again", "very", "even", "here", "ago"):
        return True
    return word.text.endswith("ly") and (word.i < head.i or head.lemma != "be")


def adjective(sentence: Sentence, word: Word) -> bool:
    """ "Council backs ambitious plan" -> "Council backs plan"."""
    head = sentence.words[word.head]
    if word.i > head.i or head.pos not in ("NOUN", "PROPN") or head.dep in ("attr", "compound"):
        return False  # in "is a risky plan", the adjective is the news
    if word.i == head.i - 1 and head.lemma in words.INCOMPLETE_NOUNS:
        return (
            word.lemma in words.DISPENSABLE_ADJECTIVES
            and child(sentence, head, "prep", "acl") is not None
        )
    if word.text.lower() in words.DISPENSABLE_ADJECTIVES or head.entity == "PERSON":
        return True
    return word.entity in NAMES or bool(sentence.children[word.i]) or _is_speaker(sentence, head)


def describing_adjective(sentence: Sentence, word: Word) -> bool:
    """ "Mayor defends hasty sale of pier" -> "Mayor defends sale of pier"."""
    head = sentence.words[word.head]
    if head.pos != "NOUN" or word.i > head.i or word.tag in ("JJR", "JJS"):
        return False
    following = sentence.words[word.i + 1]
    if following.pos == "NOUN" and following is not head:
        return False  # "mental health crisis": it may belong to the nearer noun
    if head.dep in ("attr", "compound") or head.lemma in words.INCOMPLETE_NOUNS:
        return False
    return following is not head or head.dep != "pobj" or child(sentence, head, "prep") is not None


def noun_modifier(sentence: Sentence, word: Word) -> bool:
    """ "Harbour ferry crews strike" -> "Ferry crews strike"."""
    head = sentence.words[word.head]
    if word.pos not in ("NOUN", "PROPN") or word.i > head.i or _is_currency(sentence, word):
        return False
    if head.entity == "PERSON":  # a title, which goes as a whole
        return word.entity != "PERSON" and word.lemma not in words.HONOURS
    if head.entity == "ORG" and word.lemma in words.DESCRIPTORS | {"company", "firm"}:
        return not word.entity  # "steel giant Tarnwick"
    if head.pos != "NOUN" or (head.dep == "compound" and word.pos == "NOUN"):
        return False
    return word.i < head.i - 1 or _is_speaker(sentence, head)


def forename(sentence: Sentence, word: Word) -> bool:
    """ "Ana Roe resigns" -> "Roe resigns". The story must allow it too."""
    return word.entity == "PERSON" == sentence.words[word.head].entity


def vague_noun(sentence: Sentence, word: Word) -> bool:
    """ "Mayor defends sale of pier" -> "Mayor defends sale"."""
    head = sentence.words[word.head]
    if head.pos != "NOUN" or head.lemma in words.EMPTY_NOUNS or head.dep in ("attr", "compound"):
        return False
    if word.i < head.i:
        is_bare = head.dep == "pobj" and word.dep == "amod" and head.tag == "NN"
        is_subject = (
            word.dep == "poss"
            and head.dep.startswith("nsubj")
            and word.entity not in ("GPE", "LOC")
        )
        return not (
            is_bare or is_subject or head.lemma in words.RELATIONS or _is_currency(sentence, word)
        )
    return (
        head.tag == "NNS"
        or not is_incomplete(sentence, head)
        or bool(child(sentence, head, "amod", "poss"))
    )


def trailing_detail(sentence: Sentence, word: Word) -> bool:
    """ "Council sets aside money for pier" -> "Council sets aside money"."""
    head = sentence.words[word.head]
    if word.i < head.i or word.lemma == "of" or is_bound(word, head):
        return False
    if head.pos in ("NOUN", "PROPN"):
        return not is_incomplete(sentence, head) and head.dep in ("dobj", "pobj")
    direct = child(sentence, head, "dobj")
    return direct is not None and direct.i < word.i and head.lemma not in words.URGING


def _is_currency(sentence: Sentence, word: Word) -> bool:
    return "NUM" in (sentence.words[word.head].pos, sentence.words[word.i + 1].pos)


def _is_speaker(sentence: Sentence, noun: Word) -> bool:
    is_source = noun.lemma in (
        "official",
        "spokesman",
        "spokeswoman",
        "representative",
        "newspaper",
    )
    return is_source and sentence.words[noun.head].lemma in words.REPORTING
