"""Does a norm apply to a use case? A norm is a tree of yes/no questions."""

from evaluators.evaluator import Evaluator
from evaluators.norms.evaluation import evaluate
from evaluators.norms.formats.pair_files import gather
from evaluators.norms.formats.reader import Prepared, read, recognises
from evaluators.norms.items import describe
from evaluators.norms.settings import Settings

EVALUATOR = Evaluator(
    kind="norms",
    version="3",
    item_noun="question",
    checks={
        "facts_missing": "Not answered",
        "low_confidence": "The model is unsure",
        "quote_not_in_source": "Quote not in the use case",
        "judge_failed": "The model gave no answer",
        "prohibition_applies": "A prohibition applies",
        "ref_not_loaded": "Shared questions not loaded",
        "reading_disputed": "The reading of the law is disputed",
        "date_uncertain": "The date is uncertain",
        "answer_retired": "An answer to a former question",
    },
    settings=Settings,
    section="norms",
    recognises=recognises,
    read=read,
    evaluate=evaluate,
    gather=gather,
    group=lambda data: data.request.docket if isinstance(data, Prepared) else None,
    describe=describe,
    fixed_checks=("judge_failed",),
)

__all__ = ["EVALUATOR"]
