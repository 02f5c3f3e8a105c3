import pytest

from tests.kafka.fixtures import driver, kafka, serve, store  # noqa: F401


@pytest.fixture(scope="session")
def broker(tmp_path_factory):
    yield from serve(tmp_path_factory.mktemp("kafka"))
