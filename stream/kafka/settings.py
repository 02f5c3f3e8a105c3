"""Where the brokers are, how to sign in, and what the topics are called."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

DEFAULT_PREFIX = "headwire"
SASL_MECHANISMS = ("PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512")


@dataclass(frozen=True, slots=True)
class Sasl:
    mechanism: str
    username: str
    password: str = field(repr=False)


@dataclass(frozen=True, slots=True)
class Tls:
    ca_file: Path | None = None  # None for the system's authorities
    cert_file: Path | None = None
    key_file: Path | None = None


@dataclass(frozen=True, slots=True)
class KafkaSettings:
    brokers: tuple[str, ...]  # HOST:PORT
    prefix: str = DEFAULT_PREFIX
    user_topics: tuple[str, ...] = ()  # read beside `articles_topic`; the daemon never writes them
    fields: Mapping[str, str] = field(default_factory=dict)
    sasl: Sasl | None = None
    tls: Tls | None = None

    @property
    def articles_topic(self) -> str:
        return f"{self.prefix}.articles"

    @property
    def jobs_topic(self) -> str:
        return f"{self.prefix}.jobs"

    @property
    def headlines_topic(self) -> str:
        return f"{self.prefix}.headlines"

    @property
    def input_topics(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((self.articles_topic, *self.user_topics)))

    def group(self, role: str) -> str:
        return f"{self.prefix}.{role}"
