"""A use case under some norms, kept up to date as a model and people answer its questions."""

from secondread.assessments.answering import after_review, answer
from secondread.assessments.assessment import Assessment
from secondread.assessments.running import current, is_running, wait_for
from secondread.assessments.starting import begin, resume, submit

__all__ = [
    "Assessment",
    "after_review",
    "answer",
    "begin",
    "current",
    "is_running",
    "resume",
    "submit",
    "wait_for",
]
