"""Compares people's names in SQL as `people.name_key` does in Python."""

from secondread.review.people import UNSEEN


def name_key(expression: str) -> str:
    return f"lower(nfc_normalize(regexp_replace({expression}, '{UNSEEN}', '', 'g')))"


def is_named(expression: str) -> str:
    """Return SQL that tests whether the expression is the name that is given as the next parameter."""
    return f"{name_key(expression)} = {name_key('?')}"
