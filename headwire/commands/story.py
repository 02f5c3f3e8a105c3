"""`headwire story ID`: one story, and the evidence for its headline."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import click

from headwire.options import db_option, json_option
from headwire.output import note, print_json, print_table, printable
from newstext.errors import HeadwireError

if TYPE_CHECKING:
    from storage.story_details import Report, Revision, StoryDetails


@click.command()
@click.argument("story_id", metavar="ID", type=int)
@db_option
@json_option
def command(story_id: int, target: str, as_json: bool) -> None:
    """Show a story: its articles, its headlines and the evidence for them."""
    from storage.database import open_database
    from storage.story_details import story_details

    with open_database(target, create=False) as db, db.read() as conn:
        story = story_details(conn, story_id)
    if story is None:
        raise HeadwireError(f"there is no story {story_id}; `headwire stories` lists them")
    if story.story_id != story_id:
        note(f"Story {story_id} was merged into story {story.story_id}.")
    if as_json:
        print_json(story)
    else:
        _print_story(story)


def _print_story(story: "StoryDetails") -> None:
    current = story.current
    click.echo(printable(story.headline or "(developing: no headline yet)") + "\n")
    facts = [
        ("Story", f"{story.story_id}"),
        ("Articles", f"{story.article_count}"),
        ("Outlets", f"{story.source_count}"),
        ("Time", f"{printable(story.first_published_at)} to {printable(story.last_published_at)}"),
        *(_evidence(current) if current else ()),
        *(("Follows", f"{s.story_id}: {s.title}") for s in [story.predecessor] if s),
        *(("Followed by", f"{s.story_id}: {s.title}") for s in story.successors),
    ]
    for name, value in facts:
        click.echo(f"{name:<15}{printable(value)}")
    support = set(current.support if current else ())
    _section(
        "Candidates",
        ["METHOD", "SCORE", "REJECTED", "TEXT"],
        [(c.method, f"{c.score:.2f}", c.rejected, c.text) for c in current.candidates]
        if current
        else [],
    )
    _section(
        "Headlines",
        ["REVISION", "WRITTEN (UTC)", "METHOD", "HEADLINE"],
        [(r.revision, r.generated_at, r.method, r.headline) for r in story.history],
    )
    _section(
        "Articles",
        ["ID", "PUBLISHED (UTC)", "OUTLET", "NOTE", "TITLE"],
        [
            (a.article_id, a.published_at, a.source, _remarks(a, support), a.title or a.lead)
            for a in story.articles
        ],
    )
    if not story.articles:
        note("Its articles are no longer stored.")


def _evidence(headline: "Revision") -> Iterable[tuple[str, str]]:
    yield "Method", headline.method
    yield "Origin", headline.origin
    yield "Model version", str(headline.model_version or "none")
    yield "Support", ", ".join(map(str, headline.support))


def _remarks(article: "Report", support: set[int]) -> str:
    remarks = ["supports"] if article.article_id in support else []
    if article.copy_of is not None:
        remarks.append(f"{'repeat' if article.is_repeat else 'copy'} of {article.copy_of}")
    return ", ".join(remarks)


def _section(title: str, header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    if rows:
        click.echo(f"\n{title}")
        print_table(header, rows)
