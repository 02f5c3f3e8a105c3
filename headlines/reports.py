"""A story's articles, reduced to what a headline is judged by."""

from collections import Counter
from dataclasses import dataclass

from headlines.cleaning import clean_title
from headlines.wording import terms
from newstext.collection import Collection

FIRST_REPORTS, LATEST_REPORTS = 20, 80  # of a larger story
UNTITLED_CHARACTERS = 300  # of the text of an article with no title or lead


@dataclass(frozen=True, slots=True, eq=False)
class Report:
    """One article, as evidence."""

    place: int
    outlet: str
    title: str  # without labels and the outlet's name
    lead: str
    title_terms: tuple[str, ...]
    lead_terms: tuple[str, ...]
    terms: frozenset[str]


def reports_of(collection: Collection) -> list[Report]:
    """The articles in the story's main language, oldest first."""
    languages = Counter(article.language for article in collection.articles)
    language = max(languages, key=lambda name: (languages[name], name == "en"), default="en")
    places = [p for p, article in enumerate(collection.articles) if article.language == language]
    used = {*places[:FIRST_REPORTS], *places[-LATEST_REPORTS:], *collection.parses}
    return [_report(collection, place) for place in places if place in used]


def _report(collection: Collection, place: int) -> Report:
    article = collection.articles[place]
    title = clean_title(article.title, article.source)
    lead = article.lead or ("" if title else article.text[:UNTITLED_CHARACTERS])
    title_terms, lead_terms = terms(title), terms(lead)
    outlet = article.source or f"#{place}"
    return Report(
        place, outlet, title, lead, title_terms, lead_terms, frozenset(title_terms + lead_terms)
    )
