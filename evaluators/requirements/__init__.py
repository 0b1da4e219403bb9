"""Checks extracted requirements against their regulation, and routes the extraction."""

from evaluators.compare.difference import CHECKS
from evaluators.evaluator import Evaluator
from evaluators.files.documents.gaps import GAP_CHECKS
from evaluators.judges.reach import LANGUAGE_CHECKS
from evaluators.requirements.evaluation import evaluate
from evaluators.requirements.firm_rules import describe, texts, withhold
from evaluators.requirements.fixes.corrections import CORRECTIONS
from evaluators.requirements.formats.pair_files import gather, why_unused
from evaluators.requirements.formats.reader import read, recognises
from evaluators.requirements.formats.tables import CHUNKS, REQUIREMENTS
from evaluators.requirements.node import eval_quality, plain_state
from evaluators.requirements.settings import Settings

EVALUATOR = Evaluator(
    kind="requirements",
    version="4",
    item_noun="requirement",
    checks={
        **CHECKS,
        **GAP_CHECKS,
        **LANGUAGE_CHECKS,
        "quote_missing": "No quote",
        "reference_not_found": "No such provision",
        "reference_elsewhere": "Reference points elsewhere",
        "addressee_changed": "Binds someone else",
        "coverage_scope": "What coverage counts",
        "columns_kept": "Columns not checked",
        "unsupported": "Not supported by its passage",
        "untestable": "Can't be tested",
        "duplicate": "Duplicate or conflict",
        "chunk_uncovered": "Obligation possibly missed",
        "quote_wrong_chunk": "Quote is in another chunk",
        "low_confidence": "Extractor was unsure",
        "hallucination_risk": "Hallucination risk, by confidence",
        "vague_wording": "Vague wording",
        "fragment": "Sentence fragment",
        "attribute_missing": "Attribute not filled in",
        "repeated_id": "Id used twice",
        "coverage_low": "Low coverage",
        "extraction_failed": "Extraction over a limit",
        "gate_rejected": "Rejected by the pipeline's gate",
        "quotes_not_verified": "Quotes not verified",
        "quotes_located": "Quotes located by their text",
        "source_mismatch": "Possibly the wrong source",
    },
    settings=Settings,
    section="eval",
    recognises=recognises,
    read=read,
    evaluate=evaluate,
    gather=gather,
    tables=(REQUIREMENTS, CHUNKS),
    why_unused=why_unused,
    corrections=CORRECTIONS,
    texts=texts,
    describe=describe,
    fixed_checks=("pages_unread",),
    gap_checks=("chunk_uncovered",),
    withhold=withhold,
)

__all__ = ["EVALUATOR", "eval_quality", "plain_state"]
