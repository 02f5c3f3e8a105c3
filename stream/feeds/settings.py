"""How often feeds are polled, and the limits on what one feed can cost."""

from dataclasses import dataclass
from importlib.metadata import version


@dataclass(frozen=True, slots=True)
class PollSettings:
    min_interval: float = 300  # seconds between polls of a busy feed
    max_interval: float = 3600  # and of a quiet one
    deadline: float = 30  # seconds for one whole response
    max_bytes: int = 10_000_000  # after decompression
    max_redirects: int = 5
    host_requests: int = 4  # at a time
    allow_private: bool = False
    user_agent: str = f"Headwire/{version('headwire')} (self-hosted news monitor)"


DEFAULT_SETTINGS = PollSettings()
