"""The API's OpenAPI description, derived from the endpoints so that it cannot drift."""

import asyncio
from functools import cache
from importlib.metadata import version
from typing import get_type_hints

from aiohttp import web

from headwire.web.api import ENDPOINTS, PREFIX, Endpoint, Failure, json_response
from headwire.web.reading import STORY_ID

PATH = f"{PREFIX}openapi.json"

_ID_IN_PATH = {"name": "story_id", "in": "path", "required": True, "schema": {"type": "integer"}}


async def handle(request: web.Request) -> web.Response:
    return json_response(await asyncio.to_thread(describe))


@cache
def describe() -> dict[str, object]:
    from pydantic import TypeAdapter  # slow to import, and seldom needed

    answers = {e.path: get_type_hints(e.answer)["return"] for e in ENDPOINTS} | {"": Failure}
    schemas, shared = TypeAdapter.json_schemas(
        [(path, "serialization", TypeAdapter(kind)) for path, kind in answers.items()],
        ref_template="#/components/schemas/{model}",
    )
    schema_of = {path: schema for (path, _), schema in schemas.items()}
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Headwire",
            "version": version("headwire"),
            "description": "Read-only. Times are UTC. Text and links come from feeds: escape them.",
        },
        "paths": {
            e.path.replace(STORY_ID, "{story_id}"): {
                "get": _operation(e, schema_of[e.path], schema_of[""])
            }
            for e in ENDPOINTS
        },
        "security": [{}, {"token": []}],
        "components": {
            "schemas": shared["$defs"],
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(endpoint: Endpoint, answer: object, failure: object) -> dict[str, object]:
    def response(description: str, schema: object) -> dict[str, object]:
        return {"description": description, "content": {"application/json": {"schema": schema}}}

    in_query = [
        {
            "name": parameter.name,
            "in": "query",
            "required": parameter in endpoint.required,
            "description": parameter.description,
            "schema": parameter.schema,
        }
        for parameter in endpoint.required + endpoint.optional
    ]
    return {
        "operationId": endpoint.answer.__name__,
        "summary": endpoint.answer.__doc__,
        "parameters": [_ID_IN_PATH, *in_query] if STORY_ID in endpoint.path else in_query,
        "responses": {
            "200": response("The answer.", answer),
            "default": response("A bad request (4xx), or the database is away (503).", failure),
        },
    }
