"""Half characters, which a model leaves when it is cut off in an emoji. JSON holds them; UTF-8 can't."""

from typing import Any

from pydantic_core import PydanticSerializationError, to_json

from evaluators.files.file import check_nesting


def well_formed(data: Any) -> Any:
    """JSON with U+FFFD for each half character, so that offsets hold and a report can be stored."""
    try:
        to_json(data, serialize_unknown=True)
    except PydanticSerializationError:
        check_nesting(data)
        return _mended(data)
    return data


def _mended(data: Any) -> Any:
    if isinstance(data, str):
        return data.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if isinstance(data, dict):
        return {_mended(key): _mended(value) for key, value in data.items()}
    return [_mended(value) for value in data] if isinstance(data, list) else data
