"""The evaluators by kind: those built in, and those that installed packages add."""

import logging
import re
import threading
from collections.abc import Callable, Iterable, Iterator, MutableMapping
from dataclasses import replace
from functools import partial
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from pydantic import BaseModel

from evaluators.errors import InputError
from evaluators.evaluator import Evaluator

GROUP = "secondread.evaluators"


class Evaluators(MutableMapping[str, Evaluator]):
    """Loads the packages on first use, since they import this library in turn."""

    def __init__(self, built_in: Iterable[Evaluator], reserved_sections: Iterable[str]) -> None:
        self._by_kind = {evaluator.kind: evaluator for evaluator in built_in}
        self._reserved = set(reserved_sections)
        self._broken: dict[str, str] = {}
        self._loading, self._started = threading.RLock(), False

    @property
    def broken(self) -> dict[str, str]:
        """A sentence on each entry point that could not be used, by its name."""
        self._loaded()
        return self._broken

    @property
    def missing(self) -> set[str]:
        """The kinds that a configuration may name although they could not be loaded."""
        return self.broken.keys() - self.keys()

    def __getitem__(self, kind: str) -> Evaluator:
        return self._loaded()[kind]

    def __setitem__(self, kind: str, evaluator: Evaluator) -> None:
        self._loaded()[kind] = evaluator

    def __delitem__(self, kind: str) -> None:
        del self._loaded()[kind]

    def __iter__(self) -> Iterator[str]:
        return iter(self._loaded())

    def __len__(self) -> int:
        return len(self._loaded())

    def _loaded(self) -> dict[str, Evaluator]:
        with self._loading:
            if not self._started:
                self._started = True
                for point in sorted(entry_points(group=GROUP), key=lambda point: point.name):
                    self._add(point)
        return self._by_kind

    def _add(self, point: EntryPoint) -> None:
        try:
            evaluator = point.load()
            problem = self._unfit(evaluator, point.name)
        except (Exception, SystemExit) as error:  # Another's code may fail in any way.
            problem = f"{type(error).__name__}: {' '.join(str(error).split())}"
        if problem:
            package = f" of the package {point.dist.name}" if point.dist else ""
            self._broken[point.name] = f"The evaluator “{point.name}”{package} was not loaded: {problem}"
            return
        # These three are shown every input, also those of other kinds.
        self._by_kind[evaluator.kind] = replace(
            evaluator,
            recognises=partial(_guarded, evaluator.kind, evaluator.recognises, False),
            gather=partial(_guarded, evaluator.kind, evaluator.gather, []),
            why_unused=partial(_guarded, evaluator.kind, evaluator.why_unused, None),
        )

    def _unfit(self, evaluator: object, name: str) -> str | None:
        if not isinstance(evaluator, Evaluator):
            return "its entry point is not an Evaluator."
        if evaluator.kind != name or not re.fullmatch(r"[a-z][a-z0-9_]*", name):
            return "its kind should be its entry point's name, in lower-case letters, digits and underscores."
        if name in self._by_kind:
            return "there is an evaluator of that kind already."
        if evaluator.section in self._reserved | {other.section for other in self._by_kind.values()}:
            return f"the settings section “{evaluator.section}” is taken."
        if not issubclass(evaluator.settings, BaseModel):
            return "its settings are not a pydantic model."
        evaluator.settings()  # Every configuration is checked against them, so each needs a default.
        return None


def _guarded(kind: str, function: Callable[..., Any], otherwise: Any, *arguments: Any) -> Any:
    try:
        return function(*arguments)
    except InputError:
        raise
    except Exception as error:
        logging.getLogger(__name__).warning(
            "The evaluator “%s” failed on looking at an input: %r", kind, error
        )
        return otherwise
