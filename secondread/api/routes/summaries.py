"""Whether a summary may be shown, its sign-off, and its certificate."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Path
from fastapi.responses import HTMLResponse

from secondread.api.identity import SignedIn, acting
from secondread.server.lifespan import server
from secondread.store.reports.reader import load_report
from secondread.store.reviews.history import Id
from secondread.store.summaries.signoffs import NewSignoff
from secondread.summaries.approval import (
    Approval,
    SignoffRefusedError,
    approval_of,
    newest_approval,
    sign_off,
)
from secondread.summaries.certificate import certificate

router = APIRouter(prefix="/summaries", tags=["Summaries"])

ReportId = Annotated[Id, Path(description="The report's id.")]


@router.get("/approval")
def approval_by_subject(subject: str) -> Approval:
    """Return the approval of the newest report on the summary with this id."""
    return newest_approval(server().db, subject)


@router.get("/{id}/approval")
def approval(id: ReportId) -> Approval:
    """A summary may be shown if the gates or a person approved it, and nobody rejected a sentence of it.

    Unless they are relaxed, the gates approve only a summary whose every statement is backed.
    """
    return approval_of(server().db, id)


@router.post("/{id}/signoff", status_code=201, responses={409: {"description": "It can't be signed off."}})
def give_signoff(id: ReportId, signoff: NewSignoff, signed_in: SignedIn) -> Approval:
    """Sign a summary off. Every item that is flagged or was not checked must have been approved first."""
    try:
        return sign_off(server().db, id, acting(signed_in, signoff.reviewer), signoff.note)
    except SignoffRefusedError as error:
        raise HTTPException(409, str(error)) from None


@router.get("/{id}/certificate", response_class=HTMLResponse)
def read_certificate(id: ReportId) -> HTMLResponse:
    """Return the summary's certificate as one printable page."""
    standing = approval_of(server().db, id)
    page = certificate(load_report(server().db, id), standing)
    return HTMLResponse(page, headers={"Cache-Control": "no-store"})
