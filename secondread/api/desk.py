"""What the review screen fetches, so that moving to the next item needs no rerun of the page."""

from typing import Annotated

from fastapi import APIRouter, Path, Response
from pydantic import BaseModel

from secondread.server import server
from secondread.store import blobs
from secondread.store.queue import ItemFilter, count_items, load_item, next_items
from secondread.store.reviews import Id
from secondread.ui.cards import Card, card

router = APIRouter(prefix="/desk")

_AHEAD = 3


class Position(BaseModel):
    filter: ItemFilter
    seen: list[Id]


class Ahead(BaseModel):
    cards: list[Card]
    total: int


@router.post("/next")
def ahead(position: Position) -> Ahead:
    db = server().db
    items = next_items(db, position.filter, _AHEAD, position.seen)
    return Ahead(cards=[card(db, item) for item in items], total=count_items(db, position.filter))


@router.get("/items/{key}")
def one(key: Annotated[Id, Path()]) -> Card:
    return card(server().db, load_item(server().db, key))


@router.get("/documents/{hash}")
def document(hash: str) -> Response:
    with server().db.read() as session:
        content = blobs.gzipped(session, hash)
    headers = {"Content-Encoding": "gzip", "Cache-Control": "no-store"}
    return Response(content, media_type="application/json", headers=headers)
