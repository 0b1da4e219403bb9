"""A document's own numbering, and the references that point into it."""

from evaluators.files.provisions.index import Provisions
from evaluators.files.provisions.names import block_name, place_name
from evaluators.files.provisions.places import with_provisions
from evaluators.files.provisions.references import Reference, find_references

__all__ = ["Provisions", "Reference", "block_name", "find_references", "place_name", "with_provisions"]
