"""Proposes what a table's columns hold, from headers as people type them and from its first rows."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from statistics import fmean

from evaluators.files import Table
from evaluators.files.provisions import find_references
from evaluators.files.tables.layout import KEPT, SAMPLE
from evaluators.languages import LANGUAGES
from evaluators.requirements.formats.chunks import is_chunk
from evaluators.requirements.formats.fields import OTHER_SPELLINGS, PIPELINE_ATTRIBUTES, SPELLINGS, key_of
from evaluators.requirements.formats.reader import is_header_of_requirements
from evaluators.text.words import groups

_FIELDS = {
    "rule_description": "requirement",
    "grounded_in": "quote",
    "source_location": "place",
    "id": "id",
    "rule_type": "type",
    "cited_act": "act",
    "bound_party": "addressee",
}
_OF_A_PIPELINE = {"rule_description", "rule_type", "grounded_in", "attributes", *PIPELINE_ATTRIBUTES}
_DATE = re.compile(r"\d{1,4}[-/.]\d{1,2}[-/.]\d{2,4}")
_SENTENCE = 5
"""Words."""
_LONGEST_REFERENCE = 120


def _keys(holds: str) -> tuple[str, ...]:
    """List the keys of every language's headers for such a column, with and without their accents."""
    listed = (groups(language.registers.headers.get(holds, "")) for language in LANGUAGES.values())
    keys = [key_of(header) or header for headers in listed for header in headers]
    plain = (re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFD", key)) for key in keys)
    return tuple(dict.fromkeys([*keys, *plain]))


COMMON = {holds: _keys(holds) for holds in (*_FIELDS.values(), "legal_value", "bookkeeping")}


def is_from_a_pipeline(own: Collection[str], read_as: Collection[str]) -> bool:
    """Tell an extractor's table from a register, by the keys of its own headers and of those read."""
    rated = not {*SPELLINGS["confidence"], *SPELLINGS["source_chunk_id"]}.isdisjoint(read_as)
    return rated or any(key in _OF_A_PIPELINE or key.startswith("attributes_") for key in own)


def guess_columns(table: Table) -> dict[str, str]:
    """Map each field's name to the key of the column that seems to hold it."""
    found = {
        field: key for field, keys in SPELLINGS.items() for key in reversed(keys) if key in table.columns
    }
    found.pop("extraction_iteration", None)
    is_plain = is_header_of_requirements(table.columns)
    in_a_register = not is_from_a_pipeline(table.columns, table.columns)

    def free() -> list[str]:
        return [key for key in table.columns if key not in found.values()]

    def propose(field: str, keys: list[str]) -> None:
        if keys and field not in found:
            found[field] = keys[0]

    def headed(field: str) -> list[str]:
        return [key for key in COMMON[_FIELDS[field]] if key in free()]

    if in_a_register or not is_plain:
        propose("grounded_in", headed("grounded_in"))
    if not is_plain or "rule_description" not in found:
        # Beside a title or a summary, the longest column is the obligation itself.
        named = [*filter(None, [found.pop("rule_description", None)]), *headed("rule_description")]
        worded = [k for k in free() if _has_word(k, "requirement") and not _has_word(k, "bookkeeping")]
        worded = [key for key in worded if _length(table, key) >= _SENTENCE]
        propose("rule_description", sorted(named or worded, key=lambda key: -_length(table, key)))
    citing = [key for key in free() if _holds_references(table, key)]
    if citing and found.get("source_location") == "location" and not _holds_references(table, "location"):
        del found["source_location"]  # It is an office or a site.
    placed = [*headed("source_location"), *(key for key in free() if _has_word(key, "place"))]
    numbered = [key for key in placed if any(re.search(r"\d", cell) for cell in _cells(table, key))]
    unfilled = [key for key in headed("source_location") if not _cells(table, key)]
    propose("source_location", [*(key for key in numbered if key in citing), *citing, *numbered, *unfilled])
    if in_a_register or not is_plain:
        # In a pipeline's table, `applies_to` is an attribute that names data or systems.
        for field in ("id", "rule_type", *(("cited_act", "bound_party") if in_a_register else ())):
            propose(field, headed(field))
        propose("id", [key for key in free() if key.rpartition("_")[2] in COMMON["id"]][:1])
    return {SPELLINGS[field][0]: key for field, key in found.items()}


def checked_columns(table: Table, chosen: Mapping[str, str]) -> list[str]:
    """List the further columns to check: a pipeline's attributes, and in a register the law's figures."""
    further = [key for key in table.columns if key not in chosen.values()]
    if is_from_a_pipeline(table.columns, chosen):
        return [key for key in further if not _is_bookkeeping(key)]
    legal = {*COMMON["legal_value"], *OTHER_SPELLINGS} - {"value"}
    return [key for key in further if key in legal and not any(map(_DATE.match, _cells(table, key)))]


def headers_to_read(table: Table, is_meant: bool) -> dict[str, str] | None:
    """Return the headers for `mapped`, or None for a table that is read as it is or holds something else."""
    chosen = guess_columns(table)
    if not is_header_of_requirements(table.columns):
        cites = "source_location" in chosen or "grounded_in" in chosen
        text = chosen.get("rule_description")
        if not text or (is_chunk(dict.fromkeys(table.columns)) and text == "text"):
            return None
        if not (is_meant or (cites and _has_word(text, "requirement"))):
            return None
    checked = checked_columns(table, chosen)
    headers = {key: name if key in checked else KEPT + name for key, name in table.columns.items()}
    as_typed = is_from_a_pipeline(table.columns, chosen) and is_header_of_requirements(table.columns)
    spelled = {key for keys in SPELLINGS.values() for key in keys} if as_typed else set()
    headers |= {key: table.columns[key] if key in spelled else name for name, key in chosen.items()}
    return None if headers == table.columns else headers


def _is_bookkeeping(key: str) -> bool:
    """Go by the whole header, as a pipeline's attribute such as `account_status` may hold such a word."""
    return key in COMMON["bookkeeping"]


def _has_word(key: str, holds: str) -> bool:
    return not set(key.split("_")).isdisjoint(COMMON[holds]) or key in COMMON[holds]


def _cells(table: Table, key: str) -> list[str]:
    return [row.cells[key] for row in table.rows[:SAMPLE] if row.cells[key]]


def _length(table: Table, key: str) -> float:
    return fmean([len(cell.split()) for cell in _cells(table, key)] or [0])


def _holds_references(table: Table, key: str) -> bool:
    cells = _cells(table, key)
    citing = sum(len(cell) <= _LONGEST_REFERENCE and bool(find_references(cell)) for cell in cells)
    return 2 * citing > len(cells)
