import pytest

from heady.training import train
from tests.heady.weddings import LAWSUIT, WEDDING, groups_of


@pytest.fixture(scope="session")
def corpus(collect):
    return groups_of(collect, WEDDING, 30) + groups_of(collect, LAWSUIT, 30)


@pytest.fixture(scope="session")
def model(corpus):
    return train(corpus)
