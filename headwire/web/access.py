"""Who may read, and the headers that keep a browser from running anything but our own files."""

import base64
import hmac

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler, Middleware

from headwire.web_options import WebSettings, is_loopback

SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",  # outlets need not learn what was searched for
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "private, no-cache",
    "Server": "Headwire",
}
HEALTH_PATH = "/healthz"


def guard(settings: WebSettings) -> Middleware:
    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        host = _host_name(request)
        # A foreign name on loopback is how a hostile site reads local servers (DNS rebinding).
        is_restricted = is_loopback(settings.host) or settings.allowed_hosts
        if is_restricted and not (is_loopback(host) or host in settings.allowed_hosts):
            raise web.HTTPForbidden(text="Unknown host name. Behind a proxy, set --allow-host.")
        if settings.token is None or _has_token(request, settings.token):
            return await handler(request)
        if request.path == HEALTH_PATH:  # an orchestrator's probe gets the status, not the reasons
            return web.Response(status=(await handler(request)).status)
        raise web.HTTPUnauthorized(
            text="Give the token: as a bearer token, or as the password with any user name.",
            headers={hdrs.WWW_AUTHENTICATE: 'Basic realm="Headwire"'},
        )

    return check


async def add_security_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(SECURITY_HEADERS)


def _host_name(request: web.Request) -> str:
    try:
        return request.url.host or ""
    except ValueError:
        raise web.HTTPBadRequest(text="The Host header is not a host name.") from None


def _has_token(request: web.Request, token: str) -> bool:
    scheme, _, credentials = request.headers.get(hdrs.AUTHORIZATION, "").partition(" ")
    try:
        given = credentials.strip().encode("ascii")
        if scheme.lower() == "basic":
            given = base64.b64decode(given).partition(b":")[2]
    except ValueError:
        return False
    return scheme.lower() in ("basic", "bearer") and hmac.compare_digest(given, token.encode())
