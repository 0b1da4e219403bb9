"""The private route for commands that find the database locked by this server."""

import secrets
from contextlib import suppress
from importlib import import_module
from typing import Annotated

from fastapi import APIRouter, Header, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool

from secondread.server.access import wire_types
from secondread.server.lifespan import server
from secondread.store.database import REMOTE

router = APIRouter(prefix="/internal")


@router.post("/{module}/{name}")
async def operate(
    module: str, name: str, request: Request, authorization: Annotated[str, Header()] = ""
) -> Response:
    if not secrets.compare_digest(authorization.encode(), f"Bearer {server().token}".encode()):
        raise HTTPException(401, "This route is for the secondread command on this machine.")
    if module.startswith("secondread."):
        with suppress(ModuleNotFoundError):
            import_module(module)
    if (operation := REMOTE.get((module, name))) is None:
        raise HTTPException(501, "The running server is of another release. Restart it.")
    request_type, result_type = wire_types(operation)
    body = await request.body()

    def run() -> bytes:
        return result_type.dump_json(operation(server().db, request_type.validate_json(body)))

    return Response(await run_in_threadpool(run), media_type="application/json")
