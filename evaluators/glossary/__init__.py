"""Abbreviations and house terms, so that a statement is compared in the form that its source uses."""

from evaluators.glossary.rewording import Reworded, meanings_in, reworded
from evaluators.glossary.terms import Glossary, Texts, using_glossary

__all__ = ["Glossary", "Reworded", "Texts", "meanings_in", "reworded", "using_glossary"]
