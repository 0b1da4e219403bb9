import json

from evaluators.evaluator import Hints
from evaluators.files import File
from evaluators.judges import make_judge
from evaluators.requirements import EVALUATOR


def requirement(text, quote=..., **fields):
    quote = text if quote is ... else quote
    return {"rule_type": "duty", "rule_description": text, "grounded_in": quote, "confidence": 0.95} | fields


def distinct(count, start=0, **fields):
    return [
        requirement(f"Crew{n} shall clean deck{n}.", id=f"R{n}", source_chunk_id=f"c{n}", **fields)
        for n in range(start, start + count)
    ]


def report(data, judge=None, **thresholds):
    settings = EVALUATOR.settings.model_validate({"thresholds": thresholds})
    return EVALUATOR.evaluate(EVALUATOR.read(data), judge or make_judge("rules"), settings)


def checks(item):
    return {finding.check: finding.severity for finding in item.findings}


def file(name, content):
    text = content if isinstance(content, str) else json.dumps(content)
    return File.holding(name, text.encode())


def gather(*files, **hints):
    return EVALUATOR.gather(files, Hints(**hints))


def marked(result, item, role):
    texts = {block.id: block.text for block in result.documents[0].blocks}
    return [texts[m.span.block][m.span.start : m.span.end] for m in item.marks if m.role == role]
