"""A story's articles as its page shows them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from storage.story_details import Report


@dataclass(frozen=True, slots=True)
class Entry:
    report: Report
    copies: list[Report] = field(default_factory=list)


def fold_copies(reports: Sequence[Report]) -> list[Entry]:
    """Each text once, under whoever published it first, which need not be who was read first."""
    original: dict[int, int] = {}
    for report in sorted(reports, key=lambda report: report.article_id):
        copied = report.article_id if report.copy_of is None else report.copy_of
        original[report.article_id] = original.get(copied, copied)
    entries: dict[int, Entry] = {}
    for report in reports:
        if entry := entries.get(original[report.article_id]):
            entry.copies.append(report)
        else:
            entries[original[report.article_id]] = Entry(report)
    return list(entries.values())


def first_of_each_outlet(reports: Sequence[Report]) -> list[Report]:
    first: dict[str, Report] = {}
    for report in reports:
        if report.source:
            first.setdefault(report.source, report)
    return list(first.values())
