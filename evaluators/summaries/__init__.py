"""Scores a summary against its document, with the proof behind every number."""

from evaluators.compare.difference import CHECKS
from evaluators.evaluator import Evaluator
from evaluators.files.documents.gaps import GAP_CHECKS
from evaluators.glossary import Texts
from evaluators.judges.reach import LANGUAGE_CHECKS
from evaluators.summaries.evaluation import evaluate
from evaluators.summaries.fixes import CORRECTIONS
from evaluators.summaries.formats.native import withhold
from evaluators.summaries.formats.pair_files import TABLE, gather
from evaluators.summaries.formats.reader import read, recognises
from evaluators.summaries.grade import TITLES
from evaluators.summaries.settings import Settings

EVALUATOR = Evaluator(
    kind="summaries",
    version="3",
    item_noun="sentence",
    checks={
        "unsupported": "Not in the source",
        **CHECKS,
        **GAP_CHECKS,
        **LANGUAGE_CHECKS,
        "ungrounded": "Not traced to its source",
        "irrelevant": "Not about the document",
        "fact_missed": "Fact left out",
        "node_missed": "Part of the document left out",
        "no_claims": "No claims",
        "gate_missed": "Gate missed",
        "grounding_unmatched": "Sources without a sentence",
    },
    settings=Settings,
    section="summaries",
    recognises=recognises,
    read=read,
    evaluate=evaluate,
    gather=gather,
    tables=(TABLE,),
    corrections=CORRECTIONS,
    texts=lambda summary: Texts(summary.text, summary.passages),
    fixed_checks=("gate_missed", "no_claims", "pages_unread"),
    withhold=withhold,
)

__all__ = ["EVALUATOR", "TITLES"]
