"""The way in for commands that find the database locked by this server."""

import secrets
from typing import Annotated

from fastapi import APIRouter, Header, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool

from secondread.access import OPERATIONS, wire_types
from secondread.server import server

router = APIRouter(prefix="/internal")


@router.post("/{name}")
async def operate(name: str, request: Request, authorization: Annotated[str, Header()] = "") -> Response:
    if not secrets.compare_digest(authorization.encode(), f"Bearer {server().token}".encode()):
        raise HTTPException(401, "This route is for the secondread command on this machine.")
    if name not in OPERATIONS:
        raise HTTPException(501, "The running server is of another release. Restart it.")
    request_type, result_type = wire_types(OPERATIONS[name])
    body = await request.body()

    def run() -> bytes:
        return result_type.dump_json(OPERATIONS[name](server().db, request_type.validate_json(body)))

    return Response(await run_in_threadpool(run), media_type="application/json")
