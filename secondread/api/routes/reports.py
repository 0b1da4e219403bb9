"""Routes that evaluate one input and read reports."""

from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Body, Path, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from secondread.api.departures import while_wanted
from secondread.api.identity import LEADS_ONLY, SignedIn
from secondread.export.word import MEDIA_TYPE, reviews_seen_by, word_file, word_name
from secondread.server.evaluation_workers import EvaluationWorkers
from secondread.server.lifespan import server
from secondread.store.reports.reader import (
    ReportFilter,
    ReportSummary,
    StoredReport,
    list_reports,
    load_report,
)
from secondread.store.reports.runs import RunName, is_new_run
from secondread.store.reports.writer import Batch, save
from secondread.store.reviews.history import Id

router = APIRouter(prefix="/reports", tags=["Reports"])
_workers = EvaluationWorkers()


class ReportQuery(ReportFilter):
    limit: int = Field(50, ge=1, le=1000)
    cursor: Id | None = Field(None, description="The `next` of the page before.")


class ReportPage(BaseModel):
    reports: list[ReportSummary]
    next: str | None


@router.post("", status_code=201, dependencies=[LEADS_ONLY], response_model_exclude={"documents"})
async def evaluate_and_store(
    data: Annotated[dict[str, Any] | list[Any], Body(description="One input of any kind.")],
    request: Request,
    response: Response,
    kind: str | None = None,
    run: str | None = None,
    pipeline_version: str | None = None,
    subject: str | None = None,
) -> StoredReport:
    """Evaluate an input with the server's judge and settings. Answers 200 if the run had the report.

    Answers 429 with Retry-After while too many wait. If the client leaves before the report is made,
    the work is dropped and nothing is stored.
    """
    db, name = server().db, RunName.given_or_daily(run, pipeline_version, "API")
    await run_in_threadpool(is_new_run, db, name)  # Refuses a clash before any work is done.
    entry = await while_wanted(request, _workers.evaluate(data, kind, server().config))
    entry.report.subject = subject or entry.report.subject
    [saved] = await run_in_threadpool(save, db, Batch(run=name, entries=[entry]))
    response.status_code = 201 if saved.new else 200
    return await run_in_threadpool(load_report, db, saved.id)


@router.get("")
def find_reports(query: Annotated[ReportQuery, Query()]) -> ReportPage:
    """List reports without their items, newest first."""
    found = list_reports(server().db, query, query.limit + 1, query.cursor)
    page = found[: query.limit]
    return ReportPage(reports=page, next=str(page[-1].id) if len(found) > len(page) else None)


@router.get("/{id}", response_model_exclude={"documents"})
def read_report(id: Annotated[Id, Path()]) -> StoredReport:
    return load_report(server().db, id)


@router.get("/{id}/docx", response_class=Response, responses={200: {"content": {MEDIA_TYPE: {}}}})
def read_as_word(id: Annotated[Id, Path()], signed_in: SignedIn) -> Response:
    """Return a summary or an answer as a Word file, with a comment at each flagged or unchecked statement."""
    report = load_report(server().db, id)
    content = word_file(report, reviews_seen_by(server().db, id, signed_in.name if signed_in else None))
    disposition = f"attachment; filename*=UTF-8''{quote(word_name(report), safe='')}"
    return Response(
        content,
        media_type=MEDIA_TYPE,
        headers={"Content-Disposition": disposition, "Cache-Control": "no-store"},
    )
