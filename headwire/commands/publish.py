"""`headwire publish`: article files onto the Kafka topic."""

import time
from contextlib import closing
from functools import partial

import click

from headwire.article_files import ArticleFiles, article_files
from headwire.kafka_options import broker_options
from headwire.signals import stop_on_signal
from stream.kafka.settings import KafkaSettings

BATCH_MESSAGES = 2_000
FIRST_CONTACT_SECONDS = 10.0  # a mistyped address should not take a minute to show


@click.command()
@article_files
@broker_options
def command(files: ArticleFiles, kafka: KafkaSettings | None) -> None:
    """Put the articles in files on the Kafka topic, oldest first.

    A FILE is JSON Lines, a JSON array or CSV, gzipped or not, or - for standard input.
    An article that is published twice is stored once, so it is safe to repeat after a failure.
    """
    started = time.monotonic()
    if kafka is None:
        raise click.UsageError("name the broker with --kafka HOST:PORT")
    if len(kafka.user_topics) > 1:
        raise click.UsageError("name one --kafka-topic to publish to")
    import structlog

    from storage.spool import Spool
    from stream.kafka.broker import Broker
    from stream.kafka.messages import FROM_FILE, article_message
    from stream.supervisor import PATIENCE_SECONDS, keep_trying

    (topic,) = kafka.user_topics or (kafka.articles_topic,)
    with closing(Spool()) as spool, Broker(kafka, [topic]) as broker:
        spool.fill(files.read(lambda rejected: None))
        files.fail_if_all_rejected()
        stop = stop_on_signal()
        keep_trying("publish", stop, broker.connect, FIRST_CONTACT_SECONDS)
        for articles in spool.batches(BATCH_MESSAGES, 0, spool.count()):
            send = partial(broker.send, topic, list(map(article_message, articles)), [FROM_FILE])
            keep_trying("publish", stop, send, PATIENCE_SECONDS)
            if stop.is_set():
                raise click.ClickException("stopped early; it is safe to publish the files again")
    structlog.get_logger().info(
        "published",
        topic=topic,
        articles=files.read_count,
        rejected=files.rejected_count,
        seconds=round(time.monotonic() - started, 1),
    )
