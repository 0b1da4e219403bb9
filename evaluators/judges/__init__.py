"""Judges answer what needs reading. Whatever can be computed is not asked of them."""

from evaluators.judges.factory import make_judge
from evaluators.judges.protocol import Claim, Failure, Judge, Judgment

__all__ = ["Claim", "Failure", "Judge", "Judgment", "make_judge"]
