"""Refusals of input, worded for the person who has to mend the file."""

from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

Model = TypeVar("Model", bound=BaseModel)

_PROBLEMS_SHOWN = 3
_PLAIN = {
    "missing": "is missing",
    "extra_forbidden": "is not known",
    "model_type": "should be an object",
    "string_type": "should be text",
}


class InputError(ValueError):
    """The input can't be evaluated. The message names the field; whoever read the file adds its name."""


def validated(model: type[Model], data: Any, where: str = "") -> Model:
    """Read `data` as `model`, or refuse it naming the fields. `where` is the path to `data`."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        problems = [f"{_path(where, e['loc'])}: {_wording(e['type'], e['msg'])}" for e in error.errors()]
        if len(problems) > _PROBLEMS_SHOWN:
            problems[_PROBLEMS_SHOWN:] = [f"and {len(problems) - _PROBLEMS_SHOWN} more"]
        raise InputError("; ".join(problems)) from None


def within(count: int, limit: int, things: str, where: str = "") -> None:
    """Refuse more than `limit` things. `where` is the field that holds them."""
    if count > limit:
        raise InputError(f"{where}{': ' if where else ''}has more than the limit of {limit:,} {things}")


def _path(where: str, location: tuple[int | str, ...]) -> str:
    path = where + "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in location)
    return path.lstrip(".") or "the input"


def _wording(kind: str, message: str) -> str:
    return _PLAIN.get(kind) or message.removeprefix("Value error, ").removeprefix("Input ")
