from contextlib import closing
from dataclasses import replace

import pytest

from newstext.errors import HeadwireError
from storage.errors import ServiceAway
from stream.kafka.driver import KafkaDriver
from stream.kafka.settings import Sasl, Tls
from tests.kafka.topics import cluster_once
from tests.news import FERRY, reports, rows, write_articles

ferry = reports(FERRY, "ferry")


@pytest.fixture
def through(kafka, secure):
    def settings(listener, host="127.0.0.1", **security):
        return replace(kafka, brokers=(f"{host}:{secure.ports[listener]}",), **security)

    return settings


@pytest.mark.parametrize(
    ("listener", "mechanism"),
    [
        ("SSL", None),
        ("SASL_SSL", "PLAIN"),
        ("SASL_SSL", "SCRAM-SHA-512"),
        ("SASL_PLAINTEXT", "SCRAM-SHA-256"),
    ],
)
def test_both_clients_get_in(store, through, secure, listener, mechanism):
    sasl = mechanism and Sasl(mechanism, "desk", secure.password)
    tls = {"SSL": Tls(secure.cert, secure.cert, secure.key), "SASL_SSL": Tls(secure.cert)}
    settings = through(listener, sasl=sasl, tls=tls.get(listener))
    assert secure.password not in repr(settings)
    with closing(KafkaDriver(store, settings)) as driver:
        driver.publish(ferry)
        cluster_once(store, driver)
    assert len(rows(store, "SELECT * FROM story_articles")) == len(ferry)


def test_a_wrong_password_is_refused_or_else_named_as_the_suspect(store, through, secure):
    sasl = Sasl("SCRAM-SHA-256", "desk", "guess")
    with pytest.raises(HeadwireError) as caught:
        KafkaDriver(store, through("SASL_SSL", sasl=sasl, tls=Tls(secure.cert))).publish(ferry)
    # Whether the broker's answer is read before its hang-up is a race.
    is_final = not isinstance(caught.value, ServiceAway)
    assert ("Authentication" if is_final else "check the password") in str(caught.value)


@pytest.mark.parametrize("fault", ["authority", "host name"])
def test_an_untrusted_broker_is_final_and_says_why(store, through, secure, fault):
    sasl = Sasl("SCRAM-SHA-256", "desk", secure.password)
    tls = Tls(None if fault == "authority" else secure.cert)
    host = "localhost" if fault == "host name" else "127.0.0.1"
    with pytest.raises(HeadwireError, match="cannot trust") as caught:
        KafkaDriver(store, through("SASL_SSL", host, sasl=sasl, tls=tls)).publish(ferry)
    assert not isinstance(caught.value, ServiceAway)


def test_sasl_turns_tls_on_and_the_password_is_never_shown(headwire, kafka, secure, tmp_path):
    path = write_articles(tmp_path / "news.jsonl", ferry)
    address = f"127.0.0.1:{secure.ports['SASL_SSL']}"
    flags = ["--kafka", address, "--kafka-prefix", kafka.prefix, "--kafka-sasl", "plain"]
    account = {"HEADWIRE_KAFKA_USERNAME": "desk", "HEADWIRE_KAFKA_PASSWORD": secure.password}
    untrusted = headwire("publish", path, *flags, env=account, status=1)
    assert "--kafka-ca-file" in untrusted.stderr
    flags += ["--kafka-ca-file", secure.cert]
    published = headwire("publish", path, *flags, env=account)
    helped = headwire("run", "--help", env=account)
    for done in untrusted, published, helped:
        assert secure.password not in done.stdout + done.stderr
