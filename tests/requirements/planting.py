"""Requirements made from a regulation's own sentences: with one planted fault, or faithfully reworded.

It uses none of the product's text analysis, so that the two can't share a blind spot.
"""

import random
import re
from collections import Counter

from evaluators.judges import make_judge
from evaluators.requirements import EVALUATOR

CHECKS = {
    "number": "number_changed",
    "unit": "number_changed",
    "date": "number_changed",
    "modality": "modality_changed",
    "negation": "negation_changed",
    "exception": "negation_changed",
    "bound": "negation_changed",
    "quote": "quote_not_in_source",
}
NUMBERS = {
    "en": {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "ten": 10, "twelve": 12, "thirty": 30},
    "fr": {"deux": 2, "trois": 3, "cinq": 5, "six": 6, "huit": 8, "dix": 10, "quinze": 15, "trente": 30},
    "nl": {"twee": 2, "drie": 3, "vijf": 5, "zes": 6, "acht": 8, "tien": 10, "vijftien": 15, "dertig": 30},
}
UNITS = {
    "en": ["days", "months", "years", "hours", "weeks", "working days"],
    "fr": ["jours", "mois", "ans", "heures", "semaines", "jours ouvrables"],
    "nl": ["dagen", "maanden", "jaar", "uur", "weken", "werkdagen"],
}
MONTHS = {
    "en": "January February March April June July August September October November December",
    "fr": "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    "nl": "januari februari maart april mei juni juli augustus september oktober november december",
}
SWAPS = {
    "en": {
        "modality": [(r"(?:shall|must)(?! not)", "may"), (r"may(?! not)", "must"), (r"may(?! not)", "shall")],
        "negation": [
            (r"(shall|must|may)(?! not)", r"\1 not"),
            (r"(shall|must|may|is|are|does|do) not", r"\1"),
        ],
        "exception": [(r"(?<=\w),? (?:unless|except) [^,;.()]+(?=\.$)", "")],
        "bound": [
            ("at least", "at most"),
            ("not? later than", "no earlier than"),
            (r"within(?= (?:\d+|two|three|six) (?:days|months|hours))", "after"),
            ("up to(?= EUR| \\d)", "at least"),
        ],
        "faithful": [
            ("shall", "must"),
            ("must", "shall"),
            (r"(?:shall|must)(?! not)", "is required to"),
            ("shall not", "may not"),
            ("shall not", "is not permitted to"),
            (r"may(?! not)", "is permitted to"),
            (r"within(?= \d)", "no later than"),
            (r"at least(?= \d| two| six)", "no less than"),
        ],
    },
    "fr": {
        "modality": [
            (r"(?<!ne )doit", "peut"),
            (r"(?<!ne )doivent", "peuvent"),
            (r"(?<!ne )peut(?!-)", "doit"),
            (r"(?<!ne )peuvent", "doivent"),
        ],
        "negation": [(r"(?<!ne )(doit|doivent|peut|peuvent)", r"ne \1 pas"), (r"ne (\w+) pas", r"\1")],
        "exception": [(r"(?<=\w),? (?:sauf|à moins) [^,;.()]+(?=\.$)", "")],
        "bound": [("au moins", "au plus"), ("au plus tard", "au plus tôt"), ("au maximum", "au minimum")],
        "faithful": [
            (r"(?<!ne )doit", "est tenu de"),
            (r"(?<!ne )doivent", "sont tenus de"),
            (r"(?<!ne )peut", "est autorisé à"),
            ("ne peut pas", "ne doit pas"),
            ("ne peut pas", "ne peut"),
            ("au moins", "au minimum"),
            (r"dans les(?= \w+ jours)", "dans un délai de"),
        ],
    },
    "nl": {
        "modality": [
            (r"moet(?!.* (?:niet|geen))", "mag"),
            (r"moeten(?!.* (?:niet|geen))", "mogen"),
            (r"(?:mag|kan)(?!.* (?:niet|geen))", "moet"),
            (r"(?:mogen|kunnen)(?!.* (?:niet|geen))", "moeten"),
        ],
        "negation": [
            (r"(moet|moeten|mag|mogen|kan)(?!.* (?:niet|geen))", r"\1 niet"),
            ("niet ", ""),
            ("geen", "een"),
        ],
        "exception": [(r"(?<=\w),? (?:tenzij|behalve|behoudens) [^,;.()]+(?=\.$)", "")],
        "bound": [("ten minste", "ten hoogste"), ("uiterlijk", "ten vroegste"), ("ten hoogste", "minstens")],
        "faithful": [
            (r"moet ([^,.]+) (\w+en)(?=[.,])", r"dient \1 te \2"),
            (r"moet(?!.* niet) ([^,.]+) (\w+en)(?=[.,])", r"is verplicht \1 te \2"),
            ("mag", "kan"),
            ("ten minste", "minstens"),
            ("uiterlijk", "ten laatste"),
        ],
    },
}
MODAL = r"\b(shall|must|may|doit|doivent|peut|peuvent|moet|moeten|mag|mogen|kan)\b"
FRONTED = r"^((?:Where|If|When|For|In|By|Before|Si|Lorsque|En|Dans|Indien|Bij|Als|Wanneer) [^,]+), (.+)\.$"
TRAILING = r"^(.+?),? ((?:within|where|before|unless|dans les|sauf|lorsque|binnen|tenzij|indien) [^,]+)\.$"


def sentences_of(text):
    found = [s for line in text.splitlines() for s in re.split(r"(?<=[a-zé)]{3}\.) (?=[A-Z])", line)]
    found = [re.sub(r"^(?:\(\w+\)|\d+\.) ", "", sentence.strip()) for sentence in found]
    usable = (s for s in found if 40 < len(s) < 600 and s[0].isupper() and s.endswith(".") and "*" not in s)
    return [sentence for sentence in dict.fromkeys(usable) if re.search(MODAL, sentence)]


def swap(sentence, swaps, rng):
    options = [(m, new) for old, new in swaps for m in re.finditer(rf"\b{old}(?:\b|(?=\.))", sentence)]
    if not options:
        return None
    match, new = rng.choice(options)
    return sentence[: match.start()] + match.expand(new) + sentence[match.end() :]


def faulty(sentence, kind, language, rng):
    units, months = "|".join(reversed(UNITS[language])), MONTHS[language].split()
    if kind == "number":
        figure = rf"(?:\d+|{'|'.join(NUMBERS[language])})(?=\s(?:{units}|%|euros?))"
        other = rng.choice(["17", "45", "90", *list(NUMBERS[language])[1:3]])
        return swap(sentence, [(rf"(?<!\d\s)(?<![,.(-])(?!{other}\b){figure}", other)], rng)
    if kind == "unit":
        other = rng.choice(UNITS[language])
        figure = rf"((?:\d+|{'|'.join(NUMBERS[language])})\)?\s)"
        return swap(sentence, [(rf"{figure}(?!{other}\b)(?:{units})(?! ouvrables)", rf"\g<1>{other}")], rng)
    if kind == "date":
        other = rng.choice(months)
        month, year = rf"(?!{other})(?:{'|'.join(months)})(?=\s\d{{4}})", rf"({'|'.join(months)})\s\d{{4}}"
        return swap(sentence, [(month, other), (year, r"\1 2041")], rng)
    return swap(sentence, SWAPS[language][kind], rng)


def faithful(sentence, language, rng):
    figures = [(rf"(?<![(-]){word}(?= \w)", str(n)) for word, n in NUMBERS[language].items()]
    figures += [
        (rf"(?<![(,.]){n}(?=\s(?:{'|'.join(UNITS[language])}))", w) for w, n in NUMBERS[language].items()
    ]
    for swaps in (SWAPS[language]["faithful"], figures):
        sentence = swap(sentence, swaps, rng) or sentence
    if match := re.match(FRONTED, sentence) or re.match(TRAILING, sentence):
        first, second = match[2], match[1]
        sentence = f"{first[0].upper()}{first[1:]}, {second[0].lower()}{second[1:]}."
    return sentence


def invented(sentences, rng):
    """Half of one sentence and half of another: the regulation's own words, but not its text."""
    one, other = (sentence.split() for sentence in rng.sample(sentences, 2))
    return " ".join(one[: len(one) // 2] + other[len(other) // 2 :])


def measure(text, language, seed, each):
    """For each kind of fault and for `faithful`: the cases, and those that the evaluator got wrong."""
    rng = random.Random(seed)
    sentences = sentences_of(text)
    cases = []
    for kind in [*CHECKS, "faithful"]:
        made = []
        for sentence in rng.sample(sentences, len(sentences)):
            if kind == "quote":
                description = quote = invented(sentences, rng)
                description = None if quote in text else description
            elif kind == "faithful":
                description, quote = faithful(sentence, language, rng), sentence
            else:
                description, quote = faulty(sentence, kind, language, rng), sentence
            if description not in (None, sentence):
                made.append((kind, description, quote))
            if len(made) == each * (4 if kind == "faithful" else 1):
                break
        cases += made
    rows = [
        {"rule_type": "duty", "rule_description": d, "grounded_in": q, "confidence": 0.95}
        for _, d, q in cases
    ]
    data = {"requirements": rows, "source_text": text}
    report = EVALUATOR.evaluate(EVALUATOR.read(data), make_judge("rules"), EVALUATOR.settings())
    wrong = []
    for (kind, description, quote), item in zip(cases, report.items[: len(cases)], strict=True):
        assert item.text == description
        high = {finding.check: finding.message for finding in item.findings if finding.severity == "high"}
        if bool(high) if kind == "faithful" else CHECKS[kind] not in high:
            wrong.append((kind, description, quote, high))
    return Counter(kind for kind, _, _ in cases), wrong
