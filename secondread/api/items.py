"""The queue, and verdicts on it."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from secondread.reviewing import give_review
from secondread.server import server
from secondread.store.queue import ItemFilter, StoredItem, find_items
from secondread.store.reviews import Id, NewReview, Review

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


@router.get("/items")
def list_items(query: Annotated[ItemQuery, Query()]) -> ItemPage:
    """Riskiest first. Verdicts given between two pages make the second skip nothing."""
    found = find_items(server().db, query, query.limit + 1, query.cursor)
    page = found[: query.limit]
    return ItemPage(items=page, next=str(page[-1].key) if len(found) > len(page) else None)


@router.post("/reviews", status_code=201, responses={409: {"model": Conflict}})
def give_verdict(review: NewReview) -> Review:
    """Answers after the commit. To change a verdict, name it in `supersedes`."""
    return give_review(server().db, server().config, review)
