"""Where the web server listens, and who may read it."""

import functools
import ipaddress
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import click

from headwire.options import option

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 8080
_MAX_PORT = 65_535
_ADDRESS = re.compile(r"(?:(?:\[([0-9a-fA-F:.]+)\]|([\w.-]*)):)?(\d{1,5})", re.ASCII)


@dataclass(frozen=True, slots=True)
class WebSettings:
    host: str = LOOPBACK
    port: int = DEFAULT_PORT  # 0: any free port
    token: str | None = field(default=None, repr=False)
    public: bool = False
    allowed_hosts: frozenset[str] = frozenset()  # the names that a reverse proxy passes on
    pages: bool = True  # False: only /metrics and /healthz

    def __post_init__(self) -> None:
        if self.token is not None and not re.fullmatch(r"[!-~]+", self.token):
            raise click.UsageError("--token must be ASCII, without spaces, and not empty")
        if not (is_loopback(self.host) or self.token or self.public):
            raise click.UsageError(
                f"listening on {self.host} would let other machines read everything: "
                "set --token (or HEADWIRE_TOKEN), or choose --public"
            )


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _address(ctx: click.Context, param: click.Parameter, value: str) -> tuple[str, int]:
    match = _ADDRESS.fullmatch(value.strip())
    if not match or int(match[3]) > _MAX_PORT:
        raise click.BadParameter(f"{value!r} is not HOST:PORT, such as 127.0.0.1:8080 or [::1]:80")
    return match[1] or match[2] or LOOPBACK, int(match[3])


def web_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Adds the options, and passes them on as one argument, `web`."""

    @option(
        "--listen",
        default=f"{LOOPBACK}:{DEFAULT_PORT}",
        metavar="HOST:PORT",
        callback=_address,
        help="The address of the page, the API, /metrics and /healthz. Port 0 picks a free one.",
    )
    @option("--token", help="Ask readers for this secret, as a bearer token or a password.")
    @option("--public", is_flag=True, help="Listen beyond loopback with no token.")
    @option(
        "--allow-host",
        multiple=True,
        metavar="NAME",
        help="Answer only to loopback names and this one, such as a reverse proxy passes on.",
    )
    @functools.wraps(command)
    def with_settings(
        *arguments: Any,
        listen: tuple[str, int],
        token: str | None,
        public: bool,
        allow_host: tuple[str, ...],
        **others: Any,
    ) -> Any:
        names = frozenset(name.lower() for name in allow_host)
        return command(*arguments, web=WebSettings(*listen, token, public, names), **others)

    return with_settings
