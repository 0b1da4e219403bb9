"""How outcomes and operators are put to a lawyer."""

from datetime import datetime

from evaluators.norms.logic.timing import Timing, spelled
from secondread import wording

OUTCOMES = {
    "applies": "Applies",
    "does_not_apply": "Does not apply",
    "undetermined": "Undetermined",
    "spared": "Spared for now",
}
OPERATORS = {"allOf": "all of", "anyOf": "any of", "not": "not", "xor": "exactly one of"}
CONDITIONS = {True: "Met", False: "Not met", None: "Open"}
_TONES_WHEN_APPLYING = {"prohibition": "failed", "duty": "duty", "permission": "duty"}


def tone(outcome: str, type: str) -> str:
    """Choose an outcome's colour. It is never that of a pass, since other norms may still be broken."""
    return {"applies": _TONES_WHEN_APPLYING[type], "undetermined": "flagged"}.get(outcome, "plain")


def moment(when: datetime) -> str:
    return f"{wording.day(when)}, {when.astimezone():%H:%M}"


def when(timing: Timing, type: str) -> str:
    """Say when a norm binds. There is nothing to say of one that has no date, or that doesn't apply."""
    verb = "holds" if type == "permission" else "binds"
    event = timing.spared_until
    if timing.on_change_from:
        event += f" on or after {spelled(timing.on_change_from)}"
    if timing.status == "spared":
        return f"{verb} only if {event}"
    if timing.binds_from is None:
        return ""
    if timing.status == "binds_now":
        return f"{verb} now"
    sooner = f", or sooner if {event}" if event else ", or possibly sooner" if timing.earliest else ""
    return f"{verb} from {spelled(timing.binds_from)}{sooner}"
