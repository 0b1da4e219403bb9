"""The people who act, and their roles."""

from typing import Annotated, Literal

from pydantic import BaseModel, StringConstraints

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
Role = Literal["reviewer", "lead"]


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
