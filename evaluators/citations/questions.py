"""Asks the judge all the questions on one decision in one batch, each of them once."""

from evaluators.citations.decision import Decision
from evaluators.citations.outline import lead_up
from evaluators.judges import Claim, Failure, Judge, Judgment

Key = tuple[str | None, tuple[int, ...]]


def party(position: int) -> Key:
    """Name the question whether a block gives a party's argument."""
    return None, (position,)


def basis(teaching: str, *positions: int) -> Key:
    """Name the question whether these blocks are the basis of a teaching."""
    return teaching, tuple(sorted(positions))


class Answers:
    def __init__(self, keys: list[Key], source: Decision, judge: Judge) -> None:
        keys = list(dict.fromkeys(keys))
        answers = judge.judge([_claim(key, source) for key in keys]) if keys else []
        if len(answers) != len(keys):
            answers = [Failure(f"the judge gave {len(answers)} answers to {len(keys)} questions")] * len(keys)
        self._answers = dict(zip(keys, answers, strict=True))
        self.failures = list(dict.fromkeys(a.reason for a in answers if isinstance(a, Failure)))

    def get(self, key: Key) -> Judgment | None:
        """Return the judge's answer, or None if it failed."""
        answer = self._answers[key]
        return answer if isinstance(answer, Judgment) else None

    def all_given(self, keys: list[Key]) -> bool:
        return all(self.get(key) for key in keys)

    def failure(self, keys: list[Key]) -> str | None:
        """Return why the judge left one of these questions unanswered, if it did."""
        return next((a.reason for a in map(self._answers.get, keys) if isinstance(a, Failure)), None)

    def says(self, key: Key) -> bool:
        """Tell whether the judge says yes, if only as a guess."""
        answer = self.get(key)
        return answer is not None and answer.label == "supported"


def _claim(key: Key, source: Decision) -> Claim:
    teaching, positions = key
    if teaching is None:
        (position,) = positions
        return Claim(source.blocks[position].text, lead_up(position, source), source.language, "party")
    return Claim(teaching, [source.blocks[position] for position in positions], source.language, "basis")
