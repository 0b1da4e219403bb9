"""Assessments: a use case under some norms, kept up to date as a model and people answer its questions."""

from secondread.norms.answers import answer
from secondread.norms.assessment import Assessment
from secondread.norms.jobs import current, is_running, wait_for
from secondread.norms.new_assessment import begin, resume, submit

__all__ = ["Assessment", "answer", "begin", "current", "is_running", "resume", "submit", "wait_for"]
