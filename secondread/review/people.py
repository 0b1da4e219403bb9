"""The people who act, and their roles."""

import unicodedata
from typing import Annotated, Literal

import regex
from pydantic import BaseModel, StringConstraints

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
Role = Literal["reviewer", "lead"]

UNSEEN = r"[\p{Z}\p{Cc}\p{Cf}]"


class ForbiddenError(Exception):
    """This person may not do that."""


class Person(BaseModel, frozen=True):
    """Someone who acts. Without sign-in, the name is only typed and its owner may do everything."""

    name: Name
    role: Role = "lead"
    verified: bool = False

    @property
    def leads(self) -> bool:
        return self.role == "lead"

    def require_lead(self, doing: str) -> None:
        if not self.leads:
            raise ForbiddenError(f"Only a lead can {doing}.")


def name_key(name: str) -> str:
    """Return what all spellings of a name share, whatever their capitals, spaces and invisible signs."""
    letters = unicodedata.normalize("NFC", regex.sub(UNSEEN, "", name))
    return "".join(letter.lower()[0] for letter in letters)  # One by one, as SQL's lower() does.


def same_person(name: str, other: str | None) -> bool:
    return other is not None and name_key(name) == name_key(other)
