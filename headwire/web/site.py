"""Puts the pages, the API and the Atom feeds on the server, and words their errors."""

from pathlib import Path

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from headwire.web import api, atom, openapi, pages
from headwire.web.reading import Readers
from headwire.web.rendering import render
from storage.database import Database

_STATIC_FILES = Path(__file__).with_name("static")
_KEPT_HEADERS = (hdrs.ALLOW, hdrs.WWW_AUTHENTICATE)


def add_site(app: web.Application, db: Database) -> None:
    readers = Readers(db)
    views = pages.VIEWS | atom.VIEWS | {e.path: e.view for e in api.ENDPOINTS}
    app.add_routes(web.get(path, readers.handler(view)) for path, view in views.items())
    app.add_routes([web.get(openapi.PATH, openapi.handle), web.static("/static", _STATIC_FILES)])
    app.middlewares.insert(0, _explain_errors)
    app.on_cleanup.append(readers.close)


@web.middleware
async def _explain_errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except web.HTTPError as error:
        if request.path.startswith(api.PREFIX):
            response = api.json_response(api.Failure(str(error.text)), error.status)
        else:
            response = render("error.html", request, error.status, error=error)
        response.headers.update({h: error.headers[h] for h in _KEPT_HEADERS if h in error.headers})
        return response
