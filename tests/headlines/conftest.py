from datetime import UTC, datetime, timedelta

import pytest

from headlines import choose_for_parsing
from newstext.article import Article
from newstext.collection import Collection

START = datetime(2026, 9, 15, tzinfo=UTC)


@pytest.fixture(scope="session")
def story(parser):
    """Makes a collection of "title | lead" lines, an hour apart, parsed as the method asks."""

    def story(*lines, method="best", language="en"):
        articles = []
        for n, line in enumerate(lines):
            title, _, lead = (part.strip() for part in line.partition("|"))
            published = START + timedelta(hours=n)
            articles.append(
                Article(title, lead, lead, f"outlet{n}.example", "", published, language)
            )
        collection = Collection(tuple(articles), {})
        return parser.complete([(collection, choose_for_parsing(collection, method))])[0]

    return story
