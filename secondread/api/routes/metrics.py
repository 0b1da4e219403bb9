"""Serves the Prometheus metrics at `GET /metrics`."""

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from secondread.errors import StoreError
from secondread.monitoring.exposition import StoreCollector
from secondread.server.lifespan import server


def metrics(request: Request) -> Response:
    try:
        return Response(generate_latest(StoreCollector(server().db)), media_type=CONTENT_TYPE_PLAIN_0_0_4)
    except StoreError as error:  # Prometheus then counts the server as down, which zeroes would hide.
        return PlainTextResponse(str(error), 503)
