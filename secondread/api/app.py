"""Assembles the routes, and turns errors into HTTP statuses."""

from importlib.metadata import version

from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from fastapi_offline import FastAPIOffline

from evaluators.errors import InputError
from evaluators.registry import EVALUATORS
from secondread.api.routes import desk, internal, items, norms, reports, texts
from secondread.errors import BusyError, NotFoundError, StoreError, WorkerError
from secondread.review.people import ForbiddenError
from secondread.store.reviews.submission import ConflictError
from secondread.texts.kind import is_text
from secondread.ui import STATIC

_STATUSES = {
    InputError: 422,
    ForbiddenError: 403,
    NotFoundError: 404,
    ConflictError: 409,
    BusyError: 429,
    StoreError: 503,
    WorkerError: 503,
}
_RETRY_AFTER = {"Retry-After": "5"}


def build_api() -> FastAPI:
    """Build the app to mount at /api. Its documentation page is served from the package, not a CDN."""
    api: FastAPI = FastAPIOffline(title="Second Read", version=version("secondread"), redoc_url=None)
    api.include_router(reports.router)
    api.include_router(items.router)
    api.include_router(norms.router)
    for kind in filter(is_text, EVALUATORS):
        api.include_router(texts.router_for(kind))
    api.include_router(desk.router, include_in_schema=False)
    api.include_router(internal.router, include_in_schema=False)
    api.mount("/static", StaticFiles(directory=STATIC))
    for error in _STATUSES:
        api.add_exception_handler(error, _explain)
    return api


def _explain(request: Request, error: Exception) -> JSONResponse:
    body: dict[str, object] = {"detail": str(error)}
    if isinstance(error, ConflictError):
        body["review"] = error.first and error.first.model_dump(mode="json")
    status = next(status for kind, status in _STATUSES.items() if isinstance(error, kind))
    return JSONResponse(body, status, _RETRY_AFTER if isinstance(error, BusyError) else None)
