"""The options of every command that talks to Kafka."""

import re
from collections.abc import Callable, Mapping
from functools import wraps
from pathlib import Path
from typing import Any

import click

from headwire.options import field_option, option
from stream.kafka.settings import DEFAULT_PREFIX, SASL_MECHANISMS, KafkaSettings, Sasl, Tls

DEFAULT_PORT = 9092
_ADDRESS = re.compile(r"(?P<host>[\w.-]+|\[[0-9a-fA-F:.]+\])(?::(?P<port>\d{1,5}))?")
_TOPIC = re.compile(r"(?!\.\.?$)[A-Za-z0-9._-]{1,230}")
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def _brokers(ctx: click.Context, param: click.Parameter, value: str | None) -> tuple[str, ...]:
    brokers = []
    for address in value.split(",") if value is not None else ():
        match = _ADDRESS.fullmatch(address.strip())
        if not match or not 0 < (port := int(match["port"] or DEFAULT_PORT)) < 2**16:
            # The value is not repeated: one written as a URL may hold a password.
            raise click.BadParameter("write HOST:PORT, or several with commas between")
        brokers.append(f"{match['host']}:{port}")
    return tuple(brokers)


def _name(ctx: click.Context, param: click.Parameter, value: str) -> str:
    if not _TOPIC.fullmatch(value):
        raise click.BadParameter(f"{value!r} may hold only letters, digits and . _ -")
    return value


def _topics(ctx: click.Context, param: click.Parameter, listed: list[str]) -> tuple[str, ...]:
    names = (name for names in listed for name in names.replace(",", " ").split())
    return tuple(_name(ctx, param, name) for name in names)


_OPTIONS = (
    option("--kafka", metavar="HOST:PORT", callback=_brokers, help="The Kafka brokers."),
    option(
        "--kafka-topic",
        multiple=True,
        metavar="NAME",
        callback=_topics,
        help="A topic of your own that holds articles.",
    ),
    option(
        "--kafka-prefix",
        default=DEFAULT_PREFIX,
        metavar="NAME",
        callback=_name,
        help="How the names of Headwire's topics and consumer groups begin.",
    ),
    option(
        "--kafka-sasl",
        type=click.Choice(SASL_MECHANISMS, case_sensitive=False),
        help="Sign in with this SASL mechanism.",
    ),
    option("--kafka-username", metavar="NAME", help="The SASL user."),
    option(
        "--kafka-password",
        metavar="SECRET",
        help="The SASL password. Prefer the variable: other users can read a command line.",
    ),
    option(
        "--kafka-tls/--no-kafka-tls",
        default=None,
        help="Encrypt, and verify the brokers. On by default with SASL or a certificate file.",
    ),
    option("--kafka-ca-file", type=_FILE, help="Trust these authorities, not the system's (PEM)."),
    option("--kafka-cert-file", type=_FILE, help="A client certificate (PEM)."),
    option("--kafka-key-file", type=_FILE, help="Its key, if that is in a file of its own."),
)


def broker_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the --kafka options, and passes them on as `kafka`, which is None without --kafka."""

    @wraps(command)
    def with_settings(*args: Any, **given: Any) -> None:
        own = {name: given.pop(name) for name in list(given) if name.startswith("kafka")}
        settings = _settings(own, given.pop("fields", {}))
        command(*args, kafka=settings, **given)

    for add_option in reversed(_OPTIONS):
        add_option(with_settings)
    return with_settings


def kafka_options(command: Callable[..., None]) -> Callable[..., None]:
    """As `broker_options`, with --field for a command that reads topics."""
    return field_option(broker_options(command))


def _settings(given: Mapping[str, Any], fields: Mapping[str, str]) -> KafkaSettings | None:
    if not given["kafka"]:
        if given["kafka_topic"]:
            raise click.UsageError("--kafka-topic needs --kafka HOST:PORT")
        return None
    sasl = _sasl(given["kafka_sasl"], given["kafka_username"], given["kafka_password"])
    tls = Tls(given["kafka_ca_file"], given["kafka_cert_file"], given["kafka_key_file"])
    if tls.key_file and not tls.cert_file:
        raise click.UsageError("--kafka-key-file needs --kafka-cert-file")
    encrypt = bool(sasl or tls != Tls()) if given["kafka_tls"] is None else given["kafka_tls"]
    settings = KafkaSettings(
        given["kafka"],
        given["kafka_prefix"],
        given["kafka_topic"],
        fields,
        sasl,
        tls if encrypt else None,
    )
    if {settings.jobs_topic, settings.headlines_topic} & set(settings.user_topics):
        raise click.UsageError("--kafka-topic names a topic that Headwire writes other things to")
    return settings


def _sasl(mechanism: str | None, username: str | None, password: str | None) -> Sasl | None:
    if mechanism and username and password:
        return Sasl(mechanism, username, password)
    if mechanism or username or password:
        raise click.UsageError("--kafka-sasl, --kafka-username and --kafka-password go together")
    return None
