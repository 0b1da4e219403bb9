"""The queue, and verdicts on it."""

from typing import Annotated, Literal

from fastapi import APIRouter, Path, Query
from pydantic import BaseModel, Field

from secondread.api.identity import SignedIn, acting
from secondread.review.people import Name
from secondread.review.verdicts import give_review, take_back
from secondread.server.lifespan import server
from secondread.store.reviews.bulk import MAX_BULK, BulkResult, bulk_review, undo_bulk
from secondread.store.reviews.history import Id, ItemState, NewReview, Review
from secondread.store.reviews.queue import ItemFilter, StoredItem, find_items

router = APIRouter(tags=["Review"])


class ItemQuery(ItemFilter):
    limit: int = Field(50, ge=1, le=1000)
    cursor: Id | None = Field(None, description="The `next` of the page before.")


class ItemPage(BaseModel):
    items: list[StoredItem]
    next: str | None


class Conflict(BaseModel):
    detail: str
    review: Review | None = Field(description="The review that came first.")


class Signed(BaseModel, extra="forbid"):
    reviewer: Name | None = Field(None, description="Needed without sign-in.")


class LeaseRequest(Signed):
    filter: ItemFilter = ItemFilter()
    limit: int = Field(1, ge=0, le=50, description="0 only gives up what the reviewer holds.")


class Leased(BaseModel):
    items: list[StoredItem]


class BulkRequest(Signed):
    items: list[Id] = Field(min_length=1, max_length=MAX_BULK)
    verdict: Literal["approve", "reject", "defer"]
    note: str | None = Field(None, max_length=2000)


class AfterUndo(BaseModel):
    item: int
    state: ItemState


class Undone(BaseModel):
    reopened: int


@router.get("/items")
def list_items(query: Annotated[ItemQuery, Query()], signed_in: SignedIn) -> ItemPage:
    """List items, riskiest first. Verdicts given between two pages make the second skip nothing."""
    found = find_items(server().db, query, query.limit + 1, query.cursor)
    page = [item.seen_by(signed_in.name if signed_in else None) for item in found[: query.limit]]
    return ItemPage(items=page, next=str(page[-1].key) if len(found) > len(page) else None)


@router.post("/leases")
def lease_items(request: LeaseRequest, signed_in: SignedIn) -> Leased:
    """Lease the next items that nobody else has open, in place of those that this reviewer held."""
    name = acting(signed_in, request.reviewer).name
    items = server().leases.take(name, request.filter, request.limit, seen=[])
    return Leased(items=[item.seen_by(name) for item in items])


@router.post("/reviews", status_code=201, responses={409: {"model": Conflict}})
def give_verdict(review: NewReview, signed_in: SignedIn) -> Review:
    """Record a verdict, and answer after the commit. To change a verdict, name it in `supersedes`."""
    return give_review(server().db, server().config, review, acting(signed_in, review.reviewer))


@router.post("/reviews/{id}/undo", responses={409: {"model": Conflict}})
def undo_verdict(id: Annotated[Id, Path()], request: Signed, signed_in: SignedIn) -> AfterUndo:
    """Take back one's own review, so that the verdict before it, if any, stands again."""
    item = take_back(server().db, server().config, acting(signed_in, request.reviewer), id)
    return AfterUndo(item=item.key, state=item.state)


@router.post("/reviews/bulk", status_code=201)
def give_bulk_verdict(request: BulkRequest, signed_in: SignedIn) -> BulkResult:
    """Give many items one verdict. Decided items and questions are skipped and named."""
    return bulk_review(
        server().db, acting(signed_in, request.reviewer), request.items, request.verdict, request.note
    )


@router.post("/reviews/bulk/{batch}/undo")
def undo_bulk_verdict(batch: Annotated[Id, Path()], request: Signed, signed_in: SignedIn) -> Undone:
    return Undone(reopened=undo_bulk(server().db, acting(signed_in, request.reviewer), batch))
