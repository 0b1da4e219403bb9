"""The column mappings that leads have confirmed on the Upload page."""

from collections.abc import Mapping

from secondread.review.people import Person
from secondread.store.database import Database
from secondread.store.settings import load_section, save_section

MOST_REMEMBERED = 50
_SECTION = "remembered columns"


def remembered_mappings(db: Database) -> list[dict[str, str]]:
    """Return them with the latest first."""
    stored = load_section(db, _SECTION)
    return list(stored.values["mappings"]) if stored else []


def remember_mapping(db: Database, by: Person, headers: Mapping[str, str]) -> None:
    """Remember a mapping in place of any earlier one for the same columns."""
    others = [one for one in remembered_mappings(db) if one.keys() != headers.keys()]
    save_section(db, by, _SECTION, {"mappings": [dict(headers), *others][:MOST_REMEMBERED]})
