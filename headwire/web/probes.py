"""/metrics and /healthz. They share no thread with the pages, so a slow query delays neither."""

import asyncio

from aiohttp import hdrs, web
from prometheus_client import REGISTRY
from prometheus_client.exposition import choose_encoder

from headwire.web.access import HEALTH_PATH
from stream.health import HEALTH

routes = web.RouteTableDef()


@routes.get("/metrics")
async def metrics(request: web.Request) -> web.Response:
    encode, content_type = choose_encoder(request.headers.get(hdrs.ACCEPT, ""))
    body = await asyncio.to_thread(encode, REGISTRY)  # some gauges are read from SQL
    return web.Response(body=body, headers={hdrs.CONTENT_TYPE: content_type})


@routes.get(HEALTH_PATH)
async def health(request: web.Request) -> web.Response:
    problems = HEALTH.problems()
    return web.json_response(
        {"status": "failing" if problems else "ok", "problems": problems},
        status=503 if problems else 200,
    )
