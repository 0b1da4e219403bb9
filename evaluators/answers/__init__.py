"""Checks each statement of an answer or a memo against the source that it cites."""

from evaluators.answers.evaluation import evaluate, texts
from evaluators.answers.fixes import CORRECTIONS
from evaluators.answers.formats.native import withhold
from evaluators.answers.formats.pair_files import TABLE, gather
from evaluators.answers.formats.reader import labelled, read, recognises
from evaluators.answers.settings import Settings
from evaluators.compare.difference import CHECKS
from evaluators.evaluator import Evaluator
from evaluators.files.documents.gaps import GAP_CHECKS
from evaluators.judges.reach import LANGUAGE_CHECKS

EVALUATOR = Evaluator(
    kind="answers",
    version="1",
    item_noun="statement",
    checks={
        "authority_not_found": "Not among the sources",
        "pinpoint_not_found": "No such paragraph or article",
        "wrong_pinpoint": "Wrong paragraph or article",
        "wrong_source": "Wrong source",
        "quote_altered": "Quotation altered",
        "not_the_holding": "Not the court's own view",
        "unsupported": "Not in the source",
        **{name: title for name, title in CHECKS.items() if not name.startswith(("reference", "quote"))},
        "uncited": "No citation",
        "source_unreadable": "Source not read",
        **GAP_CHECKS,
        **LANGUAGE_CHECKS,
        "no_claims": "No claims",
    },
    settings=Settings,
    section="answers",
    recognises=recognises,
    read=read,
    evaluate=evaluate,
    gather=gather,
    tables=(TABLE,),
    labelled=labelled,
    several_sources=True,
    corrections=CORRECTIONS,
    texts=texts,
    fixed_checks=("no_claims", "pages_unread", "source_unreadable"),
    withhold=withhold,
)

__all__ = ["EVALUATOR"]
