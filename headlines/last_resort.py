"""A headline for a story in which no draft is sound."""

from collections.abc import Iterator
from dataclasses import replace

from headlines.cleaning import is_opinion_piece
from headlines.contest import Contest
from headlines.drafts import Draft, in_house_style
from headlines.qualifiers import QUALIFIERS, RESTRICTING, SPEECH
from headlines.shortening import ELLIPSIS, shorten
from headlines.style import style_fault
from headlines.wording import term_set, terms
from newstext.sentence import Sentence, Word

_OPENS_ADJUNCT = term_set("after as amid despite during while but in at on over")


def last_resort(contest: Contest) -> Draft | None:
    """A title that loses nothing vital by being cut short; else the story's bare subject."""
    evidence = contest.evidence
    central = sorted(evidence.reports, key=lambda report: -evidence.centrality[report.place])
    wholes = [draft for draft in contest.ranked() if draft.kind == "title"] + [
        Draft(report.lead, "trim", "trimmer", report.lead, (report.place,))
        for report in central
        if not report.title
    ]
    cuts = [
        (whole, replace(whole, text=text))
        for whole in wholes
        if (text := shorten(whole.text, contest.max_length))
    ]
    if evidence.is_english:
        cuts.sort(key=lambda pair: not _ends_phrase(*pair))
        harmless = (cut for whole, cut in cuts if _is_harmless(whole, cut, contest))
        if found := next(harmless, None) or _subject(contest):
            return found
    return cuts[0][1] if cuts else None


def _ends_phrase(whole: Draft, cut: Draft) -> bool:
    rest = whole.text[len(cut.text) - 1 :]
    return rest[:1] in ",;" or _OPENS_ADJUNCT.issuperset(terms(rest)[:1])


def _stops_mid_claim(whole: Draft, cut: Draft) -> bool:
    """ "Bans dogs [from beaches]", "over the safety [of ferries]", or inside a quotation."""
    following = terms(whole.text[len(cut.text) - 1 :])[:1]
    is_widened = not RESTRICTING.isdisjoint(terms(cut.text)) and not _ends_phrase(whole, cut)
    return is_widened or following == ("of",) or bool(style_fault(cut.text.removesuffix(ELLIPSIS)))


def _is_harmless(whole: Draft, cut: Draft, contest: Contest) -> bool:
    lost = set(terms(whole.text)) - set(terms(cut.text))
    return not (
        lost & (QUALIFIERS | SPEECH)
        or (lost and _stops_mid_claim(whole, cut))
        or (lost and contest.evidence.roles.verbs.intersection(terms(cut.text)[-1:]))
        or ": " in whole.text[len(cut.text) - 1 :]  # "...: police"
        or is_opinion_piece(whole.origin)
        or style_fault(whole.text)
        or contest.judge.story_fault(whole.text)
    )


def _subject(contest: Contest) -> Draft | None:
    """One noun phrase, as "Harbour tunnel". It asserts nothing, while two side by side might."""
    evidence = contest.evidence
    phrases = (
        Draft(text, "trim", "topics", source.sentence.text, (source.place,))
        for source in contest.sources
        for phrase in _noun_phrases(source.sentence)
        if 0 < len(text := in_house_style(phrase, evidence)) <= contest.max_length
        and not style_fault(text)
    )
    return max(phrases, key=lambda d: evidence.expected_overlap(terms(d.text)), default=None)


def _noun_phrases(sentence: Sentence) -> Iterator[str]:
    for noun in sentence.words:
        following = sentence.words[noun.i + 1 : noun.i + 2]
        runs_on = any(word.entity and not word.starts_entity for word in following)
        if noun.pos in ("NOUN", "PROPN") and noun.dep != "compound" and not runs_on:
            start = noun.i
            while start and _leans_right(sentence.words[start - 1], sentence.words[start]):
                start -= 1
            yield sentence.render(range(start, noun.i + 1))


def _leans_right(word: Word, following: Word) -> bool:
    is_modifier = word.dep in ("compound", "amod", "nmod") and word.pos != "AUX"
    is_same_name = bool(following.entity) and not following.starts_entity
    return is_modifier or is_same_name or word.tag == "HYPH"
