"""Which checks the rules may name, and which of the rules hold for one kind."""

from collections.abc import Collection, Mapping
from difflib import get_close_matches

from evaluators.errors import InputError
from evaluators.evaluator import Evaluator
from evaluators.firm.rules import FIRM_CHECKS, CheckSetting, Rules


def settable_checks(evaluator: Evaluator, rules: Rules) -> dict[str, str]:
    """Return the titles of the checks whose severity a firm may set for a kind."""
    own = {name: title for name, title in evaluator.checks.items() if name not in evaluator.fixed_checks}
    rubrics = {rubric.check: rubric.title for rubric in rules.rubrics if rubric.is_for(evaluator.kind)}
    return own | FIRM_CHECKS | rubrics


def rules_for(evaluator: Evaluator, rules: Rules) -> Rules:
    """Narrow the rules to a kind. A setting for that kind prevails over one for all."""
    checks: dict[str, CheckSetting] = {}
    for name in settable_checks(evaluator, rules) if rules.checks else ():
        setting = rules.checks.get(f"{evaluator.kind}.{name}", rules.checks.get(name, "on"))
        if setting != "on":
            checks[name] = setting
    rubrics = [one.model_copy(update={"kinds": []}) for one in rules.rubrics if one.is_for(evaluator.kind)]
    return rules.model_copy(update={"checks": checks, "rubrics": rubrics})


def require_known(rules: Rules, evaluators: Mapping[str, Evaluator], missing: Collection[str] = ()) -> None:
    """Refuse a check or kind that doesn't exist. `missing` are the kinds that could not be loaded."""
    for rubric in rules.rubrics:
        for named in rubric.kinds:
            if named not in evaluators and named not in missing:
                raise InputError(f"rubrics: “{rubric.title}”: {_no_kind(named, evaluators)}")
    for name in rules.checks:
        kind, check = split_name(name)
        if kind in missing:
            continue
        if kind and kind not in evaluators:
            raise InputError(f"checks.{name}: {_no_kind(kind, evaluators)}")
        among = [evaluators[kind]] if kind else list(evaluators.values())
        titles = {own: title for one in among for own, title in settable_checks(one, rules).items()}
        if check in titles:
            continue
        if any(check in one.fixed_checks for one in among):
            why = "it only tells of a gate that was missed, or of work that could not be done"
            raise InputError(f"checks.{name}: can't be changed, since {why}")
        if kind or not missing:
            raise InputError(f"checks.{name}: {_no_check(check, kind, titles)}")


def split_name(name: str) -> tuple[str | None, str]:
    """Split `requirements.duplicate` into its kind and its check. A rubric's title may hold a full stop."""
    kind, dot, check = name.partition(".")
    return (kind, check) if dot and ":" not in kind else (None, name)


def _no_kind(kind: str, evaluators: Collection[str]) -> str:
    return f"there is no kind “{kind}”; the kinds are {', '.join(evaluators)}"


def _no_check(check: str, kind: str | None, titles: Mapping[str, str]) -> str:
    spellings = {title.lower(): name for name, title in titles.items()} | {name: name for name in titles}
    near = get_close_matches(check.lower(), spellings, 1)
    way = f"Did you mean {spellings[near[0]]}?" if near else f"The checks are {', '.join(sorted(titles))}"
    return f"there is no such check{f' for {kind}' if kind else ''}. {way}"
