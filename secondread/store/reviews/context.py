"""The running text that some kinds of item are part of."""

from pydantic import BaseModel

from secondread.store.reviews.history import ItemState


class Neighbour(BaseModel):
    """An item of the same text, and where it stands in it."""

    key: int
    status: str
    state: ItemState
    span: tuple[int, int]
    fixed: str | None = None
    """Its text as a reviewer has fixed it. Empty if the fix, such as of a footnote, left its words."""


class RunningText(BaseModel):
    text: str = ""
    question: str = ""
    items: list[Neighbour] = []
