"""How outcomes and operators are put to a lawyer."""

from datetime import date, datetime

from evaluators.norms.formats.wire import NormType
from secondread import wording

OUTCOMES = {"applies": "Applies", "does_not_apply": "Does not apply", "undetermined": "Undetermined"}
OPERATORS = {"allOf": "all of", "anyOf": "any of", "not": "not", "xor": "exactly one of"}
CONDITIONS = {True: "Met", False: "Not met", None: "Open"}
THAT_APPLY: dict[NormType, str] = {
    "prohibition": "Prohibitions that apply",
    "duty": "Duties that apply",
    "permission": "Permissions that apply",
}
PLURALS = {"prohibition": "prohibitions", "duty": "duties", "permission": "permissions"}
_TONES_WHEN_APPLYING = {"prohibition": "failed", "duty": "duty", "permission": "duty"}


def tone(outcome: str, type: str) -> str:
    """Choose an outcome's colour. It is never that of a pass, since other norms may still be broken."""
    return {"applies": _TONES_WHEN_APPLYING[type], "undetermined": "flagged"}.get(outcome, "plain")


def moment(when: datetime) -> str:
    return f"{wording.day(when)}, {when.astimezone():%H:%M}"


def calendar_day(written: str) -> str:
    try:
        day = date.fromisoformat(written)
    except ValueError:
        return written
    return f"{day.day} {day:%B %Y}"
