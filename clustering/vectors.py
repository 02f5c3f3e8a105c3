"""An article's tf-idf vector, with weights learnt from how each term is used."""

import math

from clustering.compiled import Row, Rows, kernel
from clustering.layout import (
    CAPITAL,
    CASED,
    FULL_WEIGHT,
    IN_TEXT,
    IN_TITLE,
    MARK,
    MOST_ENTRIES,
    NAME,
    NUMBER,
    PAIR,
)
from clustering.vocabulary import recent_reports, term_row
from clustering.window import Scratch, Window
from clustering.words import mix

# Imagined earlier reports, so that a word is not common for being in the first five.
PRIOR_REPORTS = 1000
FITTING_WORDS = 2  # shared with the title
NAME_SHARE = 0.6  # of its uses in mid-sentence in which a name has a capital


@kernel
def write_vector(window: Window, scratch: Scratch, trait_weights: Rows, article: Row) -> None:
    """Turns `scratch.words` into the article's entries. They never change afterwards."""
    counts = scratch.counts[0]
    if counts.drafts + MOST_ENTRIES > len(scratch.drafts):
        counts.drafts = 0
    drafts = scratch.drafts[counts.drafts :]
    drafts = drafts[: _gather_terms(window, scratch.words[: counts.words], drafts, article)]
    counts.drafts += len(drafts)

    squares = 1e-12
    for draft in drafts:
        draft.article, draft.weight = article.id, 0.0
        if not draft.boilerplate:
            _describe_term(window, draft, article)
            exponent = 0.0
            for index in range(len(trait_weights)):
                exponent += trait_weights[index] * draft.traits[index]
            draft.weight = math.exp(exponent)
            squares += draft.weight**2

    entries = window.entries
    article.first = article.end = window.totals[0].entries
    for draft in drafts:
        weight, at = int(FULL_WEIGHT * draft.weight / math.sqrt(squares) + 0.5), article.end
        while at > article.first and entries[at - 1].weight < weight:
            entries[at] = entries[at - 1]
            at -= 1
        entries[at].term, entries[at].weight, entries[at].flags = draft.term, weight, draft.flags
        article.end += 1


@kernel
def _gather_terms(window: Window, words: Rows, drafts: Rows, article: Row) -> int:
    """One draft for each word, pair of capitalised words, and sentence outside the title."""
    used, boilerplate = 0, False
    for at in range(len(words)):
        word = words[at]
        if not word.flags & IN_TITLE and (at == 0 or words[at - 1].sentence != word.sentence):
            row, used = _draft(window, drafts, used, mix(word.sentence, article.outlet))
            mark = drafts[row]
            mark.flags = MARK
            boilerplate = _is_boilerplate(words, at, window.terms[mark.term].reports)
        row, used = _draft(window, drafts, used, word.stem)
        _note(drafts[row], word, boilerplate)
        if word.adjacent and words[at - 1].flags & CAPITAL and word.flags & (CAPITAL | NUMBER):
            row, used = _draft(window, drafts, used, mix(mix(words[at - 1].stem, 0), word.stem))
            _note(drafts[row], word, boilerplate)
            drafts[row].flags |= PAIR
    return used


@kernel
def _is_boilerplate(words: Rows, first: int, earlier_uses: int) -> bool:
    """A sentence that the outlet keeps using, or reuses under a title that it does not fit."""
    if earlier_uses != 1:
        return earlier_uses > 1
    shared = 0
    for word in words[first:]:
        if word.sentence != words[first].sentence:
            break
        for title_word in words[:first]:
            shared += title_word.flags & IN_TITLE != 0 and title_word.stem == word.stem
    return shared < FITTING_WORDS


@kernel
def _draft(window: Window, drafts: Rows, used: int, value: int) -> tuple[int, int]:
    """The row of a term's draft, which is started if need be, and the rows now in use."""
    row = term_row(window, value)
    term = window.terms[row]
    if term.row < used and drafts[term.row].term == row:
        return int(term.row), used
    term.row, draft = used, drafts[used]
    draft.term, draft.flags, draft.count, draft.in_slug, draft.boilerplate = row, 0, 0, False, True
    draft.hash, draft.title_position, draft.text_position = value, 0, 0
    return used, used + 1


@kernel
def _note(draft: Row, word: Row, boilerplate: bool) -> None:
    if word.flags & IN_TITLE & ~draft.flags:
        draft.title_position = word.position
    if word.flags & IN_TEXT & ~draft.flags:
        draft.text_position = word.position
    draft.flags |= word.flags if word.flags & CASED else word.flags & ~CAPITAL
    draft.length = word.length
    draft.boilerplate &= boilerplate
    if word.flags & (IN_TITLE | IN_TEXT):
        draft.count += 1
    else:
        draft.in_slug = True


@kernel
def _describe_term(window: Window, draft: Row, article: Row) -> None:
    """The traits whose weighted sum is the logarithm of a term's weight."""
    totals, term, flags, traits = (
        window.totals[0],
        window.terms[draft.term],
        draft.flags,
        draft.traits,
    )
    in_title, in_text = flags & IN_TITLE != 0, flags & IN_TEXT != 0
    reports = term.reports + 1
    share = reports / (totals.reports + PRIOR_REPORTS)
    idf = -math.log(share)
    capital = (term.capital + (flags & CAPITAL != 0) + 0.1) / (
        term.cased + (flags & CASED != 0) + 0.3
    )
    if capital > NAME_SHARE:
        draft.flags |= NAME
    handovers = term.handovers + (term.outlet != article.outlet or not article.outlet)
    usual_handovers = reports * (totals.handovers + 1) / (totals.reports + 1)

    # In the order of model.TRAITS. The small constants smooth the counts of rare terms.
    traits[0] = math.log(idf + 0.1)
    traits[1] = idf / 10
    traits[2] = in_title
    traits[3] = in_text
    traits[4] = draft.count > 1
    traits[5] = draft.in_slug
    traits[6] = capital * idf / 10
    traits[7] = draft.text_position / (draft.text_position + 20)
    traits[8] = draft.title_position / (draft.title_position + 10)
    traits[9] = flags & PAIR != 0
    traits[10] = flags & NUMBER != 0
    traits[11] = min(draft.length, 8) / 8
    traits[12] = capital
    traits[13] = (term.in_both + (in_title and in_text) + 0.5) / (term.in_text + in_text + 2)
    traits[14] = math.log((recent_reports(term, article.time) + 1) / reports)
    traits[15] = math.log(min((handovers + 1) / (usual_handovers + 1), 1.0))
