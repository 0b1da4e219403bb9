"""The rules that a lead sets. Each saved entry takes the place of the configuration's of the same name."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from evaluators.errors import InputError, validated
from evaluators.firm.check_names import require_known
from evaluators.firm.rules import SECTIONS, Rubric, Rules
from evaluators.registry import EVALUATORS, rules_of
from secondread.config import Config, policy_of
from secondread.review.people import Person
from secondread.review.policy import Policy
from secondread.server.access import call
from secondread.store.database import Database
from secondread.store.settings import REVIEW, Entries, change_entries, saved_entries


def with_saved_rules(path: Path, config: Mapping[str, Any]) -> Config:
    """Return the configuration with the rules that are saved in a database, whoever has it open."""
    saved = call(path, saved_entries, list(SECTIONS)) if path.exists() else {}
    return {**config, **_laid_over(config, saved)} if saved else dict(config)


def _laid_over(config: Mapping[str, Any], saved: Mapping[str, Entries]) -> Config:
    own, over = Rules.of(config), Rules.of(saved)
    rubrics = {rubric.title: rubric for rubric in [*own.rubrics, *_of_known_kinds(over.rubrics)]}
    rules = own.model_copy(update={"rubrics": list(rubrics.values())})
    checks, missing = dict(own.checks), EVALUATORS.missing
    for name, setting in over.checks.items():
        with suppress(InputError):  # Its rubric, or the package of its kind, has been removed since.
            require_known(rules.model_copy(update={"checks": {name: setting}}), EVALUATORS, missing)
            checks[name] = setting
    merged = rules.model_copy(update={"checks": checks, "glossary": own.glossary | over.glossary})
    return dict.fromkeys(SECTIONS) | merged.as_settings()


def _of_known_kinds(rubrics: list[Rubric]) -> Iterator[Rubric]:
    """Leave out the kinds whose package has been removed, and the rubrics that were for those alone."""
    for rubric in rubrics:
        if (kinds := [kind for kind in rubric.kinds if kind in EVALUATORS]) or not rubric.kinds:
            yield rubric.model_copy(update={"kinds": kinds})


class FirmRules:
    """Keeps the running server's configuration and review policy in step with what is saved."""

    def __init__(self, db: Database, config: Config) -> None:
        self._db, self._config = db, config
        self._file = {name: config.get(name) for name in SECTIONS}
        self._file_policy = policy_of(config) or Policy()
        self._changing = threading.Lock()
        self.saved: dict[str, Entries] = {}
        self._load()

    @property
    def current(self) -> Rules:
        return Rules.of(self._config)

    @property
    def policy(self) -> Policy:
        return self._db.policy

    def is_saved(self, section: str, name: str) -> bool:
        """Tell an entry that a lead has saved from one of the configuration file."""
        return name in self.saved.get(section, {})

    def set_check(self, by: Person, kind: str, check: str, setting: str) -> None:
        name = f"{kind}.{check}"
        rules = rules_of({"checks": {name: setting}, "rubrics": self._config.get("rubrics")})
        self._change(by, "checks", name, rules.checks[name])

    def set_term(self, by: Person, term: str, meaning: str) -> None:
        if not (term.strip() and meaning.strip()):
            raise InputError("Give both the term and what it stands for.")
        [(term, meaning)] = Rules.of({"glossary": {term: meaning}}).glossary.items()
        self._change(by, "glossary", term, meaning)

    def set_rubric(self, by: Person, fields: Mapping[str, Any]) -> None:
        if not str(fields.get("question", "")).strip():
            raise InputError("Type the question.")
        rubric = validated(Rubric, fields)
        rules_of({"rubrics": [rubric.model_dump()]})
        self._change(by, "rubrics", rubric.title, rubric.model_dump(exclude={"title"}))

    def set_sampling(self, by: Person, spot_checks: float, second_opinions: float) -> None:
        shares = {"spot_checks": spot_checks, "second_opinions": second_opinions}
        validated(Policy, shares)
        with self._changing:
            changed = {name: share for name, share in shares.items() if share != getattr(self.policy, name)}
            change_entries(self._db, by, REVIEW, changed)
            self._load()

    def remove(self, by: Person, section: str, *names: str) -> None:
        """Remove saved entries, so that the configuration's hold again if it has them."""
        with self._changing:
            change_entries(self._db, by, section, dict.fromkeys(names))
            self._load()

    def _change(self, by: Person, section: str, name: str, value: Any) -> None:
        with self._changing:
            after = self.saved | {section: self.saved.get(section, {}) | {name: value}}
            Rules.of(_laid_over(self._file, after))  # Together with the file's, it may pass a limit.
            change_entries(self._db, by, section, {name: value})
            self._load()

    def _load(self) -> None:
        self.saved = saved_entries(self._db, [*SECTIONS, REVIEW])
        # The routes and background services hold this very dictionary.
        self._config.update(_laid_over(self._file, self.saved))
        self._db.policy = self._file_policy.model_copy(update=self.saved.get(REVIEW))
