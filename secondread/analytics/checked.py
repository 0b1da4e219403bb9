"""How much was checked. Fewer flags or a higher score are no improvement when that has fallen."""


def checked_percent(items: int, unchecked: int) -> float | None:
    """Return the percentage of items that were checked, as exactly as it is shown."""
    return round(100 * (items - unchecked) / items, 1) if items else None


def less_checked(before: float | None, after: float | None) -> bool:
    return before is not None and after is not None and after < before
