"""The kinds of fault that the trained models tell apart, in the order of their outputs."""

from typing import Literal, get_args

Fault = Literal[
    "figure", "bound", "party", "modality", "negation", "condition_dropped", "scope", "outcome", "invented"
]
FAULTS: tuple[Fault, ...] = get_args(Fault)
