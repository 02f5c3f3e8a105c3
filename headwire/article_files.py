"""Reading the article files named on the command line, for `replay` and `publish`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from headwire.options import field_option, option
from headwire.output import note
from newstext.article import Article, Rejected

if TYPE_CHECKING:
    from newstext.dates import DateOrder

SHOWN_REJECTIONS = 20


@dataclass
class ArticleFiles:
    paths: Sequence[str]
    fields: Mapping[str, str]
    date_order: "DateOrder | None"
    encoding: str | None = None
    read_count: int = 0
    rejected_count: int = 0

    def read(self, set_aside: Callable[[Rejected], None]) -> Iterator[Article]:
        from stream.files import read_articles

        for path in self.paths:
            for item in read_articles(path, self.fields, self.date_order, self.encoding):
                if isinstance(item, Article):
                    self.read_count += 1
                    yield item
                    continue
                self.rejected_count += 1
                if self.rejected_count <= SHOWN_REJECTIONS:
                    note(f"set aside {item.origin}, {item.place}: {item.reason}")
                set_aside(item)

    def fail_if_all_rejected(self) -> None:
        if self.rejected_count and not self.read_count:
            raise click.ClickException(
                f"none of the {self.rejected_count} records is an article. If they name their "
                "fields differently, map them, as in --field title=headline"
            )


def article_files(command: Callable[..., None]) -> Callable[..., None]:
    """Adds FILE..., --field, --date-order and --encoding, and passes them on as `files`."""

    @click.argument("paths", metavar="FILE...", nargs=-1, required=True)
    @field_option
    @option(
        "--date-order",
        type=click.Choice(["DMY", "MDY"], case_sensitive=False),
        help="How to read a date such as 01/02/2027, where the file does not settle it.",
    )
    @option("--encoding", help="The code page of files that are not Unicode, such as windows-1250.")
    @wraps(command)
    def with_files(
        paths: Sequence[str],
        fields: Mapping[str, str],
        date_order: Any,
        encoding: str | None,
        **others: Any,
    ) -> None:
        command(files=ArticleFiles(paths, fields, date_order, encoding), **others)

    return with_files
