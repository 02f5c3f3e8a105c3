"""The processes that run the headline stage, for either driver."""

import gc
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Self

from newstext.errors import HeadwireError
from storage.database import Database
from storage.errors import ServiceAway
from stream.children import CONTEXT, start_child
from stream.health import HEALTH
from stream.stages.report import Report
from stream.supervisor import keep_trying

if TYPE_CHECKING:
    from stream.stages.headline import HeadlineStage

ROLE = "headline"
BATCH_STORIES = 16  # enough to fill the parser's batches, and under a second of work


@dataclass(frozen=True, slots=True)
class WorkerSettings:
    spacy_model: Path
    processes: int = 1
    max_length: int = 75


class Workers:
    """Use it in a `with` block. If a process dies, leave the block and make new workers."""

    def __init__(self, db: Database, settings: WorkerSettings, announce: bool = False) -> None:
        self.db = db
        self.processes = settings.processes
        self._pool = ProcessPoolExecutor(
            settings.processes, CONTEXT, _start_worker, (db, settings, announce)
        )

    def warm_up(self) -> None:
        """Starts the processes and loads their models, so that the first story does not wait."""
        for future in [self.submit([]) for _ in range(self.processes)]:
            future.result()

    def submit(self, story_ids: Sequence[int]) -> Future[Report]:
        """The future is done once the stories' headlines are stored."""
        future = self._pool.submit(_process, story_ids)
        if story_ids:  # warming up is no progress, or a role that keeps restarting would look well
            HEALTH.expect_progress(ROLE)
            future.add_done_callback(_record)
        return future

    def run(self, feed: Callable[[], None], stop: Event, once: bool) -> None:
        """A daemon waits out an outage here, so as not to load the models at every attempt."""
        if once:
            feed()
        else:
            keep_trying(ROLE, stop, feed)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._pool.shutdown(cancel_futures=True)
        if isinstance(error, BrokenProcessPool):
            raise ServiceAway("a headline worker process died") from error


def _record(future: Future[Report]) -> None:
    if not future.cancelled() and not future.exception():
        future.result().record()
        HEALTH.progress(ROLE)


_setup: tuple[Database, WorkerSettings, bool]  # in a worker process


def _start_worker(db: Database, settings: WorkerSettings, announce: bool) -> None:
    global _setup
    start_child()
    _setup = db, settings, announce


@cache
def _stage() -> "HeadlineStage":
    """Made on first use, because an error in a pool's initializer never reaches the parent."""
    from newstext.parsing import Parser
    from stream.stages.headline import HeadlineStage

    db, settings, announce = _setup
    try:
        parser = Parser(settings.spacy_model)
    except (OSError, ValueError) as error:
        raise HeadwireError(
            f"cannot load the spaCy model {settings.spacy_model}: {error}"
        ) from None
    gc.freeze()  # the collector need not walk the model again and again
    return HeadlineStage(db, parser, settings.max_length, announce)


def _process(story_ids: Sequence[int]) -> Report:
    return _stage().process(story_ids)
