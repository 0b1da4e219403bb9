"""Assessments: a use case under some norms, kept up to date as a model and people answer its questions."""

from secondread.norms.answers import answer, answer_screen, withdraw
from secondread.norms.assessment import Assessment
from secondread.norms.changes import copy, correct, delete, make_again
from secondread.norms.jobs import current, is_asking, is_running, stop, wait_for
from secondread.norms.new_assessment import begin, resume, submit

__all__ = [
    "Assessment",
    "answer",
    "answer_screen",
    "begin",
    "copy",
    "correct",
    "current",
    "delete",
    "is_asking",
    "is_running",
    "make_again",
    "resume",
    "stop",
    "submit",
    "wait_for",
    "withdraw",
]
