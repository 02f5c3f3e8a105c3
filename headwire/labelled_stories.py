"""Files of articles in which some have a true story."""

from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from typing import NamedTuple

from newstext.article import Article, Rejected
from newstext.errors import HeadwireError
from newstext.records import MAX_RECORD_BYTES, NO_MAPPING, BadRecord, look_up, read_article
from stream.files.formats import read_entries

_UNKNOWN = datetime.min.replace(tzinfo=UTC)


class Labelled(NamedTuple):
    article: Article
    story: str | None  # None: clustered with the rest, but not scored


def read_labelled(
    path: str,
    on_rejected: Callable[[Rejected], None],
    label: str = "story",
    fields: Mapping[str, str] = NO_MAPPING,
    needs_labels: bool = True,
) -> list[Labelled]:
    """In time order. An undated article stays behind the one that it followed."""
    dated: list[tuple[datetime, Labelled]] = []
    time, now = _UNKNOWN, datetime.now(UTC)
    for entry in read_entries(path, fields, None, MAX_RECORD_BYTES):
        if isinstance(entry, Rejected):
            on_rejected(entry)
            continue
        for member in entry.unwrapped(fields):
            try:
                article = read_article(member.record, fields, now)
            except BadRecord as error:
                on_rejected(member.rejected(str(error)))
                continue
            story, time = look_up(member.record, label), article.published or time
            dated.append((time, Labelled(article, None if story in (None, "") else str(story))))
    if needs_labels and all(item.story is None for _, item in dated):
        raise HeadwireError(f'no article in {path} has a "{label}", the name of its true story')
    # Undated articles take the watermark, so those at the top wait for the first date.
    first = next((item.article.published for _, item in dated if item.article.published), time)
    dated.sort(key=lambda pair: (pair[0], False) if pair[0] != _UNKNOWN else (first, True))
    return [item for _, item in dated]
