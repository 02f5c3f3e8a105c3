import os
import subprocess
import sys

import pytest
from hypothesis import settings

from newstext.article import Article
from newstext.collection import Collection
from newstext.model import locate_model
from storage.database import open_database
from tests.postgres import Postgres, find_programs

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


@pytest.fixture(scope="session")
def postgres():
    if not find_programs():
        pytest.skip("PostgreSQL's server programs are not installed")
    server = Postgres()
    yield server
    server.remove()


@pytest.fixture(params=["sqlite", "postgres"])
def db_url(request, tmp_path):
    """What `--db` takes, for a database that is still empty."""
    if request.param == "sqlite":
        return str(tmp_path / "test.db")
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def db(db_url):
    with open_database(db_url) as db:
        yield db


@pytest.fixture
def headwire(tmp_path):
    """Runs the command in a scratch folder, as a user would, and checks its exit status."""

    def run(*arguments, status=0, env=None, input=None):
        done = subprocess.run(
            [sys.executable, "-m", "headwire", *map(str, arguments)],
            cwd=tmp_path,
            env=os.environ | (env or {}),
            input=input,
            capture_output=True,
            text=True,
        )
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs every server, so there a skipped test is a failed one."""
    report = yield
    if report.skipped and os.environ.get("HEADWIRE_TESTS_MUST_RUN"):
        report.outcome = "failed"
        report.longrepr = f"skipped, but every test must run: {report.longrepr}"
    return report
