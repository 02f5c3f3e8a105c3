"""The models in service, loaded again whenever SQL names other versions."""

from collections.abc import Callable
from typing import TypeVar

import structlog
from sqlalchemy import Connection

from headlines import Models
from heady import EventModel
from newstext.errors import HeadwireError
from storage import models
from topiary import TopicModel

T = TypeVar("T")
log = structlog.get_logger()


class ActiveModels:
    def __init__(self) -> None:
        self.models = Models()
        self._versions = models.Versions(None, None)

    @property
    def event_version(self) -> int | None:
        return self._versions.events if self.models.events else None

    def refresh(self, conn: Connection) -> None:
        active = models.active_versions(conn)
        if active == self._versions:
            return
        events, topics = active
        self.models = Models(
            _read(EventModel.from_bytes, models.event_model_data(conn, events)) if events else None,
            _read(TopicModel.from_bytes, models.topic_model_data(conn, topics)) if topics else None,
        )
        self._versions = active


def _read(from_bytes: Callable[[bytes], T], data: bytes) -> T | None:
    """Headlines go on without a damaged model, and the next training replaces it."""
    try:
        return from_bytes(data)
    except HeadwireError as error:
        log.error("going on without a model", reason=str(error))
        return None
