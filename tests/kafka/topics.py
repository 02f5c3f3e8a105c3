"""Writing and reading topics as another program would, and running the roles in this process."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

from kafka import KafkaAdminClient, KafkaConsumer, KafkaProducer, TopicPartition

from stream.leadership import lead
from stream.stages.cluster import ClusterStage
from stream.workers import Workers


def admin(settings):
    return KafkaAdminClient(bootstrap_servers=list(settings.brokers))


def create_topic(settings, name, partitions=1, **configs):
    with admin(settings) as client:
        layout = {"num_partitions": partitions, "configs": configs}
        client.create_topics({name: layout}, wait_for_metadata=True)


def producer(settings, **options):
    return KafkaProducer(bootstrap_servers=list(settings.brokers), linger_ms=20, **options)


def produce(settings, topic, values, partition=0, **options):
    with producer(settings, **options) as client:
        for future in [client.send(topic, value, b"key", partition=partition) for value in values]:
            future.get(60)


def consume(settings, topic):
    """Every (key, value) on the topic, in order within each partition."""
    with closing(KafkaConsumer(bootstrap_servers=list(settings.brokers))) as client:
        partitions = [TopicPartition(topic, n) for n in client.partitions_for_topic(topic) or ()]
        if not partitions:
            return []
        client.assign(partitions)
        client.seek_to_beginning()
        ends, found = client.end_offsets(partitions), []
        while any(client.position(p) < end for p, end in ends.items()):
            found += [(r.key, r.value) for batch in client.poll(200).values() for r in batch]
        return found


def announced(settings):
    return [json.loads(value) for _, value in consume(settings, settings.headlines_topic)]


def record(article, **others):
    """An article as another producer writes it."""
    fields = {"id": article.external_id, "title": article.title, "text": article.text}
    published = article.published and article.published.isoformat()
    return json.dumps(
        {**fields, "source": article.source, "published": published, **others}
    ).encode()


def cluster_once(db, driver):
    def work(lease, ended):
        driver.cluster(ClusterStage(db, lease, driver.announces), ended, once=True)

    lead(db, "cluster", Event(), work)


def headline_once(db, driver, parser):
    with ThreadWorkers(db, parser, driver.announces) as workers:
        driver.headline(workers, Event(), once=True)


class ThreadWorkers(ThreadPoolExecutor):
    """The real stage in a thread, where it shares the tests' model and can be made to fail."""

    processes = 1
    run, warm_up = Workers.run, Workers.warm_up

    def __init__(self, db, parser, announce):
        from stream.stages.headline import HeadlineStage

        super().__init__(1)
        self.db, self._stage = db, HeadlineStage(db, parser, 75, announce)

    def submit(self, story_ids):
        return super().submit(self._stage.process, story_ids)
