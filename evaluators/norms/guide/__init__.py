"""A whole pack for one case: the interview, the conclusion, and the answers that outlast a change of pack."""

from evaluators.norms.guide.conclusion import Ceiling, Conclusion, Ruled, Said, conclude
from evaluators.norms.guide.interview import Choice, Screen, next_screen
from evaluators.norms.guide.kept_answers import KeptAnswers, kept_answers
from evaluators.norms.guide.model import Guide
from evaluators.norms.guide.sentences import Paragraph, paragraphs

__all__ = [
    "Ceiling",
    "Choice",
    "Conclusion",
    "Guide",
    "KeptAnswers",
    "Paragraph",
    "Ruled",
    "Said",
    "Screen",
    "conclude",
    "kept_answers",
    "next_screen",
    "paragraphs",
]
