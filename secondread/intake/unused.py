"""What to say of a file that no evaluator took, so that its user knows what to mend or to add."""

from contextlib import suppress

from evaluators.errors import InputError
from evaluators.files import DOCUMENT_SUFFIXES, JSON_SUFFIXES, TABLE_SUFFIXES, File, read_table
from evaluators.requirements.formats.chunks import is_chunk

_COLUMNS_NAMED = 8
_LONE_CHUNKS = "holds chunks of a source, but no requirements that go with them came with it"
_STRAY = "is no pipeline output, and belongs to none that came with it"


def why_unused(file: File) -> str | None:
    """None for what may be JSON or JSON Lines with inputs. Raises `InputError` if it can't be read."""
    if not file.content:
        return "is empty"
    if file.suffix in TABLE_SUFFIXES:
        return _of_table(file)
    try:
        start = file.text.lstrip()[:1]
    except InputError:
        if file.suffix in DOCUMENT_SUFFIXES:
            return _STRAY
        raise
    if not start:
        return "is empty"
    if file.suffix not in JSON_SUFFIXES and start not in "{[":
        return _STRAY
    with suppress(InputError):
        chunks = file.json.get("chunks") if isinstance(file.json, dict) and len(file.json) == 1 else file.json
        if isinstance(chunks, list) and chunks and all(map(is_chunk, chunks)):
            return _LONE_CHUNKS
    return None


def _of_table(file: File) -> str:
    table = read_table(file, lenient=True)
    if is_chunk(table.columns):
        return _LONE_CHUNKS if table.rows else "has no rows under its header"
    names = [name[:40] for name in table.columns.values()]
    listed = ", ".join(names[:_COLUMNS_NAMED]) + (", ..." if len(names) > _COLUMNS_NAMED else "")
    return (
        f"is a table whose columns weren't recognised: {listed}. Rename them, or map them on the Upload page"
    )
