"""The driver that moves articles, jobs and headlines through Kafka."""

from collections.abc import Sequence
from functools import partial
from threading import Event, Lock

from newstext.article import Article
from storage import inbox
from storage.database import Database
from stream import metrics
from stream.kafka.broker import Broker
from stream.kafka.cluster_role import cluster_from_topics, lag, resume_offsets
from stream.kafka.headline_role import headline_from_topic
from stream.kafka.messages import article_message
from stream.kafka.settings import KafkaSettings
from stream.stages.cluster import ROLE, ClusterStage
from stream.workers import Workers


class KafkaDriver:
    announces = True

    def __init__(self, db: Database, settings: KafkaSettings) -> None:
        self._db, self._settings = db, settings
        self._outputs = (settings.jobs_topic, settings.headlines_topic)
        self._broker, self._turn = Broker(settings, settings.input_topics), Lock()

    def publish(self, articles: Sequence[Article]) -> None:
        with self._turn:
            self._broker.send(self._settings.articles_topic, map(article_message, articles))

    def backlog(self) -> int:
        with self._turn:
            extents = self._broker.extents(self._settings.input_topics)
        with self._db.read() as conn:
            waiting = inbox.count(conn)
        return waiting + lag(extents, resume_offsets(self._db, extents))

    def cluster(self, stage: ClusterStage, stop: Event, once: bool) -> None:
        with Broker(self._settings, self._settings.input_topics + self._outputs) as broker:
            try:
                cluster_from_topics(stage, broker, stop, once)
            finally:
                metrics.CONSUMER_LAG.labels(ROLE).set(0)  # a standby has none

    def headline(self, workers: Workers, stop: Event, once: bool) -> None:
        with Broker(self._settings, self._outputs) as broker:
            workers.run(partial(headline_from_topic, workers, broker, stop, once), stop, once)

    def close(self) -> None:
        self._broker.close()
