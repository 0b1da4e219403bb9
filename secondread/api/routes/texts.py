"""Whether a summary or an answer may be shown, its sign-off, and its certificate."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Path
from fastapi.responses import HTMLResponse
from pydantic import computed_field

from secondread import wording
from secondread.api.identity import SignedIn, acting
from secondread.server.lifespan import server
from secondread.store.reports.reader import load_report
from secondread.store.reviews.history import Id
from secondread.store.texts.signoffs import NewSignoff
from secondread.texts.approval import Approval, SignoffRefusedError, approval_of, newest_approval, sign_off
from secondread.texts.certificate import certificate

ReportId = Annotated[Id, Path(description="The report's id.")]


class SummaryApproval(Approval):
    @computed_field(description="The same as `text_sha256`.")
    def summary_sha256(self) -> str:
        return self.text_sha256


_RELEASED_AS = {"summaries": SummaryApproval}


def router_for(kind: str) -> APIRouter:
    """Make the routes of one kind of checked text."""
    router = APIRouter(prefix=f"/{kind}", tags=[wording.humanised(kind)])
    model = _RELEASED_AS.get(kind, Approval)

    @router.get("/approval", response_model=model)
    def approval_by_subject(subject: str) -> Approval:
        """Return the approval of the newest report on the text with this id."""
        return newest_approval(server().db, kind, subject)

    @router.get("/{id}/approval", response_model=model)
    def approval(id: ReportId) -> Approval:
        """A text may be shown if the gates or a person approved it, and nobody rejected a statement of it.

        Unless they are relaxed, the gates approve only a text whose every statement is backed.
        """
        return approval_of(server().db, kind, id)

    refused = {"description": "It can't be signed off."}

    @router.post("/{id}/signoff", response_model=model, status_code=201, responses={409: refused})
    def give_signoff(id: ReportId, signoff: NewSignoff, signed_in: SignedIn) -> Approval:
        """Sign a text off. Every item that is flagged or was not checked must have been approved first."""
        try:
            return sign_off(server().db, kind, id, acting(signed_in, signoff.reviewer), signoff.note)
        except SignoffRefusedError as error:
            raise HTTPException(409, str(error)) from None

    @router.get("/{id}/certificate", response_class=HTMLResponse)
    def read_certificate(id: ReportId) -> HTMLResponse:
        """Return the text's certificate as one printable page."""
        standing = approval_of(server().db, kind, id)
        page = certificate(load_report(server().db, id), standing)
        return HTMLResponse(page, headers={"Cache-Control": "no-store"})

    return router
