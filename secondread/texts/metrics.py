"""A metric in words, the same on the report page and on the certificate."""

from dataclasses import dataclass


@dataclass(frozen=True)
class MetricLine:
    title: str
    value: str | None
    """None for a metric that wasn't measured. The note says why."""
    found: str
    note: str
    weight: str
    gate: str
    met: bool | None
    """None without a gate, and where it depends on statements that were not checked."""


def not_measured(all_lines: list[MetricLine]) -> list[str]:
    """Say which metrics weren't measured, in one sentence for each reason."""
    by_reason: dict[str, list[str]] = {}
    for line in all_lines:
        if line.value is None:
            by_reason.setdefault(line.note, []).append(line.title)
    return [f"{', '.join(titles)}: {reason}" for reason, titles in by_reason.items()]
