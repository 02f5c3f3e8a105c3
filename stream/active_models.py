"""The models in service, loaded again whenever SQL names other versions."""

from sqlalchemy import Connection

from headlines import Models
from heady import EventModel
from storage import models
from topiary import TopicModel


class ActiveModels:
    def __init__(self) -> None:
        self.versions = models.Versions(None, None)
        self.models = Models()

    def refresh(self, conn: Connection) -> None:
        active = models.active_versions(conn)
        if active == self.versions:
            return
        events, topics = active
        self.models = Models(
            EventModel.from_bytes(models.event_model_data(conn, events)) if events else None,
            TopicModel.from_bytes(models.topic_model_data(conn, topics)) if topics else None,
        )
        self.versions = active
