"""The tables that the evaluators read, for a user whose columns have other names."""

from collections.abc import Collection, Mapping

from evaluators.files.tables.layout import KEPT, Layout, known_columns
from evaluators.registry import EVALUATORS


def layouts() -> list[Layout]:
    """Return every evaluator's tables, in the order in which they are tried."""
    return [layout for evaluator in EVALUATORS.values() for layout in evaluator.tables]


def headers_for(
    layout: Layout,
    chosen: Mapping[str, str],
    columns: Mapping[str, str],
    checked: Collection[str] | None = None,
) -> dict[str, str]:
    """Return the headers for `mapped`, given the column key that was chosen for each of a layout's columns.

    A column that wasn't chosen is renamed if this layout, or one that is tried earlier, would read it anyway.
    If `checked` is given, the further columns that it lacks are only kept.
    """
    read_anyway = known_columns(layouts()[: layouts().index(layout) + 1])
    others = {key: f"other {name}" if key in read_anyway else name for key, name in columns.items()}
    if checked is not None:
        others |= {key: KEPT + name for key, name in columns.items() if key not in checked}
    return others | {key: name for name, key in chosen.items()}
