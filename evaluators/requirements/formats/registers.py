"""What a table of requirements remembers of its user's own headers and file."""

from base64 import b64encode
from collections.abc import Mapping

from evaluators.files import Records
from evaluators.requirements.formats.fields import key_of
from evaluators.requirements.formats.headers import is_from_a_pipeline
from evaluators.requirements.formats.reader import ExtractionOrigin


def table_origin(records: Records) -> ExtractionOrigin:
    origin, header = ExtractionOrigin(), records.header
    if header is None:
        return origin
    own = list(header.read.values())
    if own != list(records.columns):
        origin["headers"] = own
    if not is_from_a_pipeline(list(map(key_of, own)), list(map(key_of, records.columns))):
        origin["register"] = {
            "content": b64encode(records.file.content).decode(),
            "sheet": header.sheet,
            "line": header.line,
            "typed": list(header.typed),
        }
    return origin


def is_caption(row: Mapping[str, str]) -> bool:
    """Tell a line that heads a part of a register: its first cell alone is filled, and with no obligation."""
    (name, first), *rest = row.items()
    return bool(first) and name != "rule_description" and not any(cell for _, cell in rest)
