"""Mending what the parser often gets wrong, where it would make a trim lose its sense."""

from newstext.sentence import Sentence, Word
from topiary import vocabulary as words
from topiary.syntax import FINITE, child, is_prose, is_verb, last_place, subject_of

NEXT_SENTENCE = "next sentence"  # as a dependency label
_CLEAR_PREPOSITIONS = ("into", "as", "from", "with")
_OFTEN_MISPLACED = frozenset({"prep", "mark", "csubj", "ccomp", "conj"})


def repaired(sentence: Sentence) -> Sentence:
    if len(sentence.roots) > 1:
        sentence = _with(sentence, one_tree(sentence))
    mended = [word for root in sentence.roots for word in lost_subject(sentence, root)]
    if sentence.roots and sentence.roots[0].lemma in words.NEUTRAL_REPORTING:
        mended += lost_speaker(sentence, sentence.roots[0])
        mended += lost_statement(sentence, sentence.roots[0])
    for word in [word for word in sentence.words if word.dep in _OFTEN_MISPLACED]:
        if word.dep == "prep" and word.lemma in _CLEAR_PREPOSITIONS:
            mended += stray_complement(sentence, word)
        elif word.dep == "mark" and word.lemma in ("as", "after", "before"):
            mended += false_conjunction(sentence, word)
        elif word.dep == "csubj" and child(sentence, sentence.words[word.head], "nsubj"):
            mended.append(word._replace(dep="advcl"))  # "Citing costs, the council ..."
        elif word.dep == "conj" and word.tag == "VBD":
            mended += stray_verb(sentence, word)
        elif word.dep == "ccomp":
            mended += stray_statement(sentence, word) or false_statement(sentence, word)
    return _with(sentence, mended)


def one_tree(sentence: Sentence) -> list[Word]:
    """Titles are often parsed in pieces, and any piece may be the attribution of another."""
    roots = sentence.roots
    main = next((root for root in roots if is_verb(root) and subject_of(sentence, root)), roots[0])
    pieces, ended = [], False
    for root in roots:
        if root is not main:
            pieces.append(root._replace(head=main.i, dep=NEXT_SENTENCE if ended else "piece"))
        closing = sentence.words[last_place(sentence, root)]
        ended = ended or (root.i >= main.i and closing.text.endswith(".") and is_prose(sentence))
    return pieces


def _with(sentence: Sentence, mended: list[Word]) -> Sentence:
    changes = {word.i: word for word in mended}
    if not changes:
        return sentence
    return Sentence(tuple(changes.get(word.i, word) for word in sentence.words))


def lost_subject(sentence: Sentence, verb: Word) -> list[Word]:
    """In "Tarnwick Steel Tuesday shut a mill", the subject is no kind of Tuesday."""
    if not is_verb(verb) or verb.i < 2:
        return []
    day, subject = sentence.words[verb.i - 1], subject_of(sentence, verb)
    if day.lemma not in words.WEEKDAYS or (subject and subject is not day):
        return []
    on = sentence.words[day.i - 1]
    name = sentence.words[on.i - 1] if on.lemma == "on" and on.i else on
    if name.pos not in ("PROPN", "NOUN"):
        return []
    modifiers = [w._replace(head=name.i) for w in sentence.children[day.i] if w.i < name.i]
    time = on._replace(head=verb.i) if on is not name else day._replace(head=verb.i, dep="npadvmod")
    return [*modifiers, time, name._replace(head=verb.i, dep="nsubj")]


def lost_speaker(sentence: Sentence, verb: Word) -> list[Word]:
    """In "piers are rotting in Fenwold, an engineer said", the engineer is no part of Fenwold."""
    said = child(sentence, verb, "ccomp")
    if said is None or said.i > verb.i or subject_of(sentence, verb):
        return []
    commas = [word.i for word in sentence.words[said.i : verb.i] if word.text == ","]
    start = commas[-1] + 1 if commas else verb.i
    heads = [word for word in sentence.words[start : verb.i] if word.head < start]
    if len(heads) != 1 or heads[0].pos not in ("NOUN", "PROPN"):
        return []
    return [heads[0]._replace(head=verb.i, dep="nsubj")]


def lost_statement(sentence: Sentence, verb: Word) -> list[Word]:
    """In "a man dressed in black opened fire, police said", the man said nothing."""
    subjects = [word for word in sentence.children[verb.i] if word.dep == "nsubj"]
    if len(subjects) != 2 or subjects[1].i > verb.i or child(sentence, verb, "ccomp", "dobj"):
        return []
    for word in sentence.words[subjects[0].i : subjects[1].i]:
        if word.tag in FINITE and word.pos == "VERB" and not subject_of(sentence, word):
            return [word._replace(head=verb.i, dep="ccomp"), subjects[0]._replace(head=word.i)]
    return []


def false_statement(sentence: Sentence, clause: Word) -> list[Word]:
    """In "said she would quit, hours after the vote failed", she said only the first."""
    mark, first = (
        child(sentence, clause, "mark"),
        child(sentence, sentence.words[clause.head], "ccomp"),
    )
    is_time = mark is not None and mark.lemma in ("after", "before") and first is not clause
    return [clause._replace(dep="advcl")] if is_time else []


def false_conjunction(sentence: Sentence, mark: Word) -> list[Word]:
    """In "her return as mayor splits the town", "mayor" is no second subject."""
    subjects = [word for word in sentence.children[mark.head] if word.dep == "nsubj"]
    if len(subjects) != 2 or not subjects[0].i < mark.i < subjects[1].i:
        return []
    return [
        mark._replace(head=subjects[0].i, dep="prep"),
        subjects[1]._replace(head=mark.i, dep="pobj"),
    ]


def stray_verb(sentence: Sentence, verb: Word) -> list[Word]:
    """In "denied it is leaking and blamed the tide", the tenses show who blamed."""
    root, partner = sentence.roots[0], sentence.words[verb.head]
    helpers = [w.tag for w in sentence.children[partner.i] if w.dep in ("aux", "auxpass")]
    is_apart = partner.tag in ("VB", "VBG", "VBZ", "VBP") and "VBD" not in helpers
    if not is_apart or root.tag != "VBD" or partner.i <= root.i or subject_of(sentence, verb):
        return []
    if partner.head != root.i or not child(sentence, verb, "dobj", "xcomp", "ccomp"):
        return []
    links = [w for w in sentence.children[partner.i] if w.dep == "cc" and w.i < verb.i]
    return [word._replace(head=root.i) for word in (*links[-1:], verb)]


def stray_statement(sentence: Sentence, clause: Word) -> list[Word]:
    """In "claimed in a letter sent today that ...", the clause belongs to "claimed"."""
    root, participle = sentence.roots[0], sentence.words[clause.head]
    is_empty = root.lemma in words.REPORTING and not child(sentence, root, "ccomp", "dobj", "xcomp")
    is_stray = participle.dep == "acl" and participle.tag == "VBN" and participle.i > root.i
    return [clause._replace(head=root.i)] if is_empty and is_stray else []


def stray_complement(sentence: Sentence, preposition: Word) -> list[Word]:
    """In "turns a hall packed with guests into a trap", "into" belongs to "turns"."""
    if preposition.lemma == "from" and child(sentence, preposition, "pcomp") is None:
        return []
    verbs = words.BOUND_PREPOSITIONS[preposition.lemma]
    below = sentence.words[preposition.head]
    while below.head != below.i and below.lemma not in verbs:
        above = sentence.words[below.head]
        if below.dep == "dobj" and above.lemma in verbs:
            has_one = any(w.lemma == preposition.lemma for w in sentence.children[above.i])
            return [] if has_one else [preposition._replace(head=above.i)]
        below = above
    return []
