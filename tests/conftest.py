import pytest
from hypothesis import settings

from newstext.article import Article
from newstext.collection import Collection
from newstext.model import locate_model

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def parser():
    from newstext.parsing import Parser

    return Parser(locate_model())


@pytest.fixture(scope="session")
def collect(parser):
    """Makes a fully parsed collection of articles, or of (title, lead) pairs."""

    def collect(*reports):
        articles = tuple(
            report
            if isinstance(report, Article)
            else Article(report[0], report[1], report[1], f"outlet{n}.example")
            for n, report in enumerate(reports)
        )
        return parser.complete([(Collection(articles, {}), range(len(articles)))])[0]

    return collect
