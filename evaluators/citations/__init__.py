"""Checks that a decision's legal teachings are cited to the blocks that really carry them."""

from evaluators.citations.evaluation import evaluate, texts
from evaluators.citations.fixes.corrections import CORRECTIONS
from evaluators.citations.formats.native import withhold
from evaluators.citations.formats.pair_files import gather
from evaluators.citations.formats.reader import read, recognises
from evaluators.citations.settings import Settings
from evaluators.evaluator import Evaluator

EVALUATOR = Evaluator(
    kind="citations",
    version="3",
    item_noun="teaching",
    checks={
        "structure": "Output incomplete",
        "block_missing": "Cited block doesn't exist",
        "block_id_format": "Malformed block id",
        "snippet_altered": "Quote altered",
        "snippet_wrong_block": "Quote in another block",
        "snippet_not_found": "Quote not in the decision",
        "snippet_length": "Quote too short or too long",
        "numbering_shifted": "Block numbers shifted",
        "block_missed": "Key block not cited",
        "sentence_cut": "Sentence only partly cited",
        "verbatim_not_found": "Court's words not in the decision",
        "party_argument": "A party's argument cited",
        "not_reconstructable": "Cited blocks don't carry the teaching",
        "provision_not_found": "Provision not named",
        "decision_not_found": "Decision not named",
        "link_unknown": "Link leads nowhere",
        "stats_mismatch": "Totals don't add up",
        "small_faults": "Many small faults",
    },
    settings=Settings,
    section="citations",
    recognises=recognises,
    read=read,
    evaluate=evaluate,
    gather=gather,
    reading_judges=("llm",),
    corrections=CORRECTIONS,
    texts=texts,
    fixed_checks=("structure", "small_faults"),
    withhold=withhold,
)

__all__ = ["EVALUATOR"]
