"""A real broker, for the tests of the driver and those of faults."""

import uuid
from contextlib import closing

import pytest

from deploy.kafka.broker import Broker, missing_programs
from storage.database import open_database
from stream.kafka.driver import KafkaDriver
from stream.kafka.settings import KafkaSettings


def serve(folder, **options):
    if missing := missing_programs():
        pytest.skip(f"Kafka needs {' and '.join(missing)} on the PATH")
    broker = Broker(folder, **options)
    try:
        broker.start()
        yield broker
    finally:
        broker.kill()


@pytest.fixture
def kafka(broker):
    """Settings whose topics and groups are this test's own."""
    return KafkaSettings((broker.address,), f"test-{uuid.uuid4().hex[:8]}")


@pytest.fixture
def store(tmp_path):
    with open_database(tmp_path / "headwire.db") as db:
        yield db


@pytest.fixture
def driver(store, kafka):
    with closing(KafkaDriver(store, kafka)) as driver:
        yield driver
