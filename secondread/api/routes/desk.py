"""What the review screen fetches, so that moving to the next item needs no rerun of the page."""

from typing import Annotated

from fastapi import APIRouter, Path, Response
from pydantic import BaseModel

from evaluators.correction import Fix
from evaluators.report import Item
from secondread.api.identity import SignedIn, acting
from secondread.api.judging_threads import on_judging_threads
from secondread.review.fixes import check_fix
from secondread.review.people import Name, same_person
from secondread.server.lifespan import server
from secondread.store.reports import blobs
from secondread.store.reviews.history import Id
from secondread.store.reviews.queue import ItemFilter, count_items, left_to_others, load_item
from secondread.ui.desk.cards import Card, card
from secondread.ui.desk.open_items import still_open

router = APIRouter(prefix="/desk")

_RESERVE_FROM = 20
"""In a shorter queue nobody reserves an item ahead, which would leave a colleague without work."""


class Position(BaseModel):
    reviewer: Name
    filter: ItemFilter
    seen: list[Id]
    showing: Id | None = None


class Ahead(BaseModel):
    card: Card | None
    total: int
    elsewhere: int
    """How many items others have open."""
    shared_with: str | None
    """Who else has the item on screen open."""
    still_open: str | None
    """What is left for others to review, once this reviewer has nothing more to do."""


class Viewer(BaseModel):
    reviewer: Name


@router.post("/next")
def ahead(position: Position, signed_in: SignedIn) -> Ahead:
    """Lease the item on screen, and the next."""
    db, leases, name = server().db, server().leases, acting(signed_in, position.reviewer).name
    total = count_items(db, position.filter, name)
    limit = int(position.showing is None or total >= _RESERVE_FROM)
    items = leases.take(name, position.filter, limit, position.seen, position.showing)
    others = {key: holder for key, holder in leases.holders().items() if not same_person(holder, name)}
    following = card(db, items[0].seen_by(name)) if items else None
    at_the_end = position.showing is None and following is None
    return Ahead(
        card=following,
        total=total,
        elsewhere=len(others),
        shared_with=others.get(position.showing or 0),
        still_open=still_open(left_to_others(db, position.filter, name)) if at_the_end else None,
    )


@router.post("/items/{key}")
def one(key: Annotated[Id, Path()], reader: Viewer, signed_in: SignedIn) -> Card:
    return card(server().db, load_item(server().db, key).seen_by(acting(signed_in, reader.reviewer).name))


@router.post("/items/{key}/check")
@on_judging_threads
def try_fix(key: Annotated[Id, Path()], fix: Fix) -> Item:
    """Check a fix without storing it."""
    return check_fix(server().db, server().config, load_item(server().db, key), fix)


@router.get("/documents/{hash}")
def document(hash: str) -> Response:
    with server().db.read() as session:
        content = blobs.gzipped(session, hash)
    headers = {"Content-Encoding": "gzip", "Cache-Control": "no-store"}
    return Response(content, media_type="application/json", headers=headers)
