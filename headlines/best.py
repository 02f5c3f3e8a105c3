"""The `best` method: publish the highest-ranked draft that is sound."""

from collections import Counter

from headlines import ranker
from headlines.contest import Contest
from headlines.drafts import Draft
from headlines.evidence import Evidence
from headlines.last_resort import last_resort
from headlines.records import Candidate, Models, Outcome
from headlines.wording import terms
from newstext.collection import Collection

SHOWN_REJECTIONS = 3
CLEAR_LEAD = 0.1  # in expected overlap: what a rival needs to unseat a published headline


def best(collection: Collection, models: Models, max_length: int, current: str | None) -> Outcome:
    contest = Contest(Evidence(collection), models, max_length)
    sound: dict[str, Candidate] = {}  # each method's best; the winner comes first
    rejected: list[Candidate] = []
    rejections: Counter[str] = Counter()
    for draft in contest.ranked():
        if draft.method in sound:
            continue
        fault = contest.judge.fault(draft)
        if fault is None:
            sound[draft.method] = contest.candidate(draft)
            continue
        rejections[fault] += 1
        if len(rejected) < SHOWN_REJECTIONS and fault != "too long":
            rejected.append(contest.candidate(draft, fault))
    winner = next(iter(sound.values()), None)
    if winner is None and (fallback := last_resort(contest)):
        winner = contest.candidate(fallback)
    if current and len(current) <= max_length and _stands(current, winner, contest):
        winner = contest.candidate(_draft_of(current, contest))
    return Outcome(winner, (*sound.values(), *rejected), dict(rejections), contest.patterns)


def _stands(current: str, rival: Candidate | None, contest: Contest) -> bool:
    """Readers are spared a new wording of the same news."""
    if rival is None:
        return True
    evidence, judge = contest.evidence, contest.judge
    if evidence.is_english and judge.story_fault(current) and not judge.story_fault(rival.text):
        return False
    ours, theirs = (
        evidence.expected_overlap(terms(text)) + ranker.plainness(text, evidence)
        for text in (current, rival.text)
    )
    return theirs < ours + CLEAR_LEAD


def _draft_of(current: str, contest: Contest) -> Draft:
    same = (draft for draft in contest.scores if draft.text == current)
    return next(same, Draft(current, "title", "best", current, ()))
