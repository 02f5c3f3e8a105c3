"""A seeded stream of invented news, of any length."""

from dataclasses import replace
from datetime import timedelta
from random import Random

from tests.news import FERRY, LAWSUIT, START, reports

_NAMES = ("Port Alder", "Brackley Mills", "Tarnwick Steel")
_TRADES = ("ferry", "furnace", "patent")


def invent_news(stories, days, seed=0):
    """Oldest first, and no two at one time. Most stories have five articles or more."""
    random, news = Random(seed), []

    def word():
        return "".join(random.choice("bdfgklmnprstvz") + random.choice("aeiou") for _ in range(3))

    for number in range(stories):
        titles = random.choice([FERRY, LAWSUIT])[: random.randint(3, 8)]
        renamed = {name: f"{word()} {word()}".title() for name in _NAMES}
        for old, new in (renamed | {trade: word() for trade in _TRADES}).items():
            titles = [title.replace(old, new) for title in titles]
        start = START + timedelta(days=days * number / stories, seconds=number)
        news += reports(titles, f"story{number}", start)
    news.sort(key=lambda article: article.published)
    return [replace(a, published=a.published + timedelta(seconds=n)) for n, a in enumerate(news)]
