"""What a stored input remembers of the files that it was read from."""

from typing import Any, Literal, TypeVar

from pydantic import RootModel
from typing_extensions import TypedDict  # Before Python 3.12, pydantic refuses the standard one.

from evaluators.errors import validated

ORIGIN = "secondread"
"""The key of an input that holds its origin."""

Format = Literal["json", "list", "lines", "table"]


class Origin(TypedDict, total=False):
    """Where an input's records stood. A kind of input may add fields.

    An input is stored under the hash of its JSON, so the keys and their order must stay as they are.
    """

    file: str
    format: str
    """A `Format`, or a kind's own name for a format."""
    line: int
    entry: int
    """Its number in a JSON list."""
    columns: list[str]
    delimiter: str | None
    """None for a workbook."""
    document: dict[str, Any]
    """The source, if that was a file of its own."""


Shape = TypeVar("Shape")


def origin_of(data: Any, shape: type[Shape]) -> Shape:
    """Return an input's origin, which is empty if it came from no file."""
    given = data.get(ORIGIN) if isinstance(data, dict) else None
    origin: Shape = validated(RootModel[shape], given or {}, ORIGIN).root  # type: ignore[valid-type]
    return origin


def without_origin(data: Any) -> Any:
    return {key: value for key, value in data.items() if key != ORIGIN} if isinstance(data, dict) else data
