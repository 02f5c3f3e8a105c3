"""Runs the manual's commands, queries and settings as written, and follows its links."""

import re
import sqlite3
from contextlib import closing

import click
import pytest

from headwire.cli import headwire as root_command
from headwire.settings import leaf_commands
from tests.docs.pages import ROOT, blocks
from tests.docs.reader import script_of

PAGES = ["README.md", *sorted(f"docs/{path.name}" for path in ROOT.glob("docs/*.md"))]
WITH_OWN_TESTS = {"README.md", "docs/alerts.md", "docs/backup.md", "docs/kafka.md"}
NEEDING_STORIES = {"docs/heady.md"}


@pytest.mark.parametrize("page", [p for p in PAGES if script_of(p) and p not in WITH_OWN_TESTS])
def test_a_pages_commands_work_in_order(shell, page):
    if page in NEEDING_STORIES:
        shell("headwire replay articles.jsonl")
    shell(script_of(page))


def test_the_readmes_query_finds_headlines_after_its_commands(shell, tmp_path):
    shell(script_of("README.md"))
    [query] = blocks((ROOT / "README.md").read_text(), "sql")
    with closing(sqlite3.connect(tmp_path / "headwire.db")) as conn:
        assert len(conn.execute(query).fetchall()) == 3


def test_the_example_settings_are_accepted(headwire, tmp_path):
    [settings] = blocks((ROOT / "docs/settings.md").read_text(), "toml")
    (tmp_path / "headwire.toml").write_text(settings)
    headwire("run", "--once")
    assert (tmp_path / "news.db").exists()


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_to_files_and_headings(page):
    for target in re.findall(r"\]\((?!http)([^)]+)\)", (ROOT / page).read_text()):
        name, _, anchor = target.partition("#")
        path = (ROOT / page).parent / name if name else ROOT / page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(), flags=re.M)
            slugs = [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
            assert anchor in slugs, target


def test_every_option_has_a_variable_but_those_that_could_do_harm():
    ctx = click.Context(root_command)
    without = {
        (command.name, option.opts[0])
        for command in leaf_commands(ctx, root_command)
        for option in command.params
        if isinstance(option, click.Option) and not option.envvar
    }
    assert without == {("demo", "--db"), ("drop", "--all"), ("add", "--user"), ("add", "--header")}
