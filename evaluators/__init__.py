"""Input in, Report out. Nothing here stores or displays anything."""

from evaluators.document import Block, Document, Span
from evaluators.errors import InputError
from evaluators.registry import evaluate
from evaluators.report import Finding, Item, Report

__all__ = ["Block", "Document", "Finding", "InputError", "Item", "Report", "Span", "evaluate"]
