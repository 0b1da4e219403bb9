"""A norm evaluation as Server-Sent Events, and what is stored of it."""

import asyncio
import json
from collections.abc import AsyncIterator
from datetime import date
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Body
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse, Response, StreamingResponse
from pydantic import BaseModel

from evaluators.norms.formats.native import native, states
from evaluators.norms.guide import Paragraph
from secondread import norms
from secondread.api.identity import SignedIn
from secondread.export.word import MEDIA_TYPE
from secondread.norms.assessment import progress
from secondread.norms.conclusion import conclusion_of, older_law
from secondread.norms.jobs import AssessmentJob
from secondread.norms.memo import memo_of
from secondread.server.lifespan import server
from secondread.store.norms.answers import ModelAnswer, PersonAnswer, model_answers
from secondread.store.norms.assessments import AssessmentRecord
from secondread.ui.assess.rendering import render

router = APIRouter(tags=["Norms"])

_TICK_SECONDS = 0.01
_TICKS_PER_EVENT = 10
_TICKS_PER_HEARTBEAT = 1500
_REQUEST = (
    "`prescriptiveNorm`, `sharedPrimitives` and `caseInput`; optionally `evaluationId`, `mode`, "
    "`asOf` (YYYY-MM-DD), and `answers` from node ids to true or false."
)


class Evaluation(BaseModel):
    evaluation: AssessmentRecord
    case: str
    as_of: date
    follows: str
    """The text of the law that its norms follow, if they say."""
    older_law: bool
    conclusion: list[Paragraph]
    results: list[dict[str, Any]]
    """One result for each norm, as the stream's last event gives it."""
    model_answers: list[ModelAnswer]
    person_answers: list[PersonAnswer]


@router.post(
    "/evaluate", response_class=StreamingResponse, responses={200: {"content": {"text/event-stream": {}}}}
)
def evaluate_norm(
    data: Annotated[dict[str, Any], Body(description=_REQUEST)], signed_in: SignedIn
) -> StreamingResponse:
    """Stream `progress` events, then `complete` or `error`. The work goes on if the client leaves."""
    job = norms.submit(server().db, server().config, data, signed_in)
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return StreamingResponse(_events(job), media_type="text/event-stream", headers=headers)


@router.get("/evaluations/{id:path}/memo", response_class=HTMLResponse)
def read_memo(id: str, response: Response) -> str:
    """Return a printable page with the conclusion, the answers, their reasons and who decided what."""
    memo = memo_of(server().db, norms.current(server().db, id))
    response.headers.update(_named("inline", memo.file_name("html")))
    return render("memo.html", memo=memo)


@router.get(
    "/evaluations/{id:path}/memo/docx",
    response_class=Response,
    responses={200: {"content": {MEDIA_TYPE: {}}}},
)
def read_memo_as_word(id: str) -> Response:
    """Return the memo as a Word file."""
    from secondread.norms.memo.word import word_file  # It imports python-docx, which is slow.

    memo = memo_of(server().db, norms.current(server().db, id))
    return Response(
        word_file(memo), media_type=MEDIA_TYPE, headers=_named("attachment", memo.file_name("docx"))
    )


def _named(disposition: str, name: str) -> dict[str, str]:
    named = f"{disposition}; filename*=UTF-8''{quote(name, safe='')}"
    return {"Content-Disposition": named, "Cache-Control": "no-store"}


@router.get("/evaluations/{id:path}")
def read_evaluation(id: str) -> Evaluation:
    assessment = norms.current(server().db, id)
    readings, record = assessment.readings(), assessment.record
    answered, total = progress(readings, asking=record.status == "running")
    return Evaluation(
        evaluation=record.model_copy(update={"answered": answered, "total": total}),
        case=assessment.case.text,
        as_of=assessment.as_of,
        follows=assessment.guide.about.follows,
        older_law=older_law(assessment) is not None,
        conclusion=conclusion_of(assessment),
        results=[
            native(r, q.notice, assessment.as_of) for r, q in zip(readings, assessment.requests, strict=True)
        ],
        model_answers=model_answers(server().db, id),
        person_answers=assessment.history,
    )


async def _events(job: AssessmentJob) -> AsyncIterator[str]:
    """Poll the job and yield its events, so that a slow or vanished client can't hold it up."""
    shown, quiet = None, 0
    while True:
        done, sheet = job.done.is_set(), job.assessment.sheet.copy()
        if sheet != shown and (done or shown is None or quiet >= _TICKS_PER_EVENT):
            yield await run_in_threadpool(_progress, job)
            shown, quiet = sheet, 0
        if done:
            yield await run_in_threadpool(_ending, job)
            return
        await asyncio.sleep(_TICK_SECONDS)
        quiet += 1
        if quiet % _TICKS_PER_HEARTBEAT == 0:
            yield ": still working\n\n"  # Proxies close a silent connection.


def _progress(job: AssessmentJob) -> str:
    readings = job.assessment.readings()
    answered, total = progress(readings, asking=True)
    return _event(job, "progress", states=states(readings[0]), answered=answered, total=total)


def _ending(job: AssessmentJob) -> str:
    request = job.assessment.requests[0]
    result = native(job.assessment.readings()[0], request.notice, job.assessment.as_of)
    if job.error:
        return _event(job, "error", error=job.error, result=result)
    return _event(job, "complete", result=result)


def _event(job: AssessmentJob, type: str, **fields: Any) -> str:
    return f"data: {json.dumps({'type': type, 'evaluationId': job.assessment.id, **fields})}\n\n"
