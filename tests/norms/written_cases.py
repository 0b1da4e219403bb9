"""Invented cases whose writer saw the Act but not the pack, and how their labels compare with a conclusion.

The conclusions are model-labelled, and stand as written. Where the Act's text decided against one,
`corrections` gives the right value and the reason.
"""

import json
import re
from datetime import date
from pathlib import Path

from evaluators.norms.guide import conclude
from tests.norms.interviewing import facts_of, guide, interview

CASES = json.loads(Path(__file__).with_suffix(".json").read_text(encoding="utf-8"))

_ARTICLES = {
    "art-04-literacy": "4",
    "art-06-4-document-exception": "6(4) 49(2)",
    "art-16-e-provider-logs": "19",
    "art-16-i-provider-registration": "49(1)",
    "art-16-provider-duties": "9 10 11 12 13 14 15 16 17 18 20 21 25(1)(a) 25(1)(c) 43 47 48",
    "art-22-1-appoint-representative": "22",
    "art-23-importer-duties": "23",
    "art-24-distributor-duties": "24",
    "art-25-4-provider-agreement": "25(4)",
    "art-26-04-input-data": "26(4)",
    "art-26-06-deployer-logs": "26(6)",
    "art-26-07-inform-workers": "26(7)",
    "art-26-08-public-registration": "26(8) 49(3)",
    "art-26-09-data-protection-assessment": "26(9)",
    "art-26-11-inform-people": "26(11)",
    "art-26-deployer-duties": "26(1) 26(2) 26(5) 26(12)",
    "art-27-impact-assessment": "27",
    "art-50-1-disclose-interaction": "50(1)",
    "art-50-2-mark-content": "50(2)",
    "art-50-3-biometric-notice": "50(3)",
    "art-50-4-deep-fakes": "50(4)",
    "art-52-notify-commission": "52(1)",
    "art-53-1-copyright-and-summary": "53(1)(c) 53(1)(d) 53(3)",
    "art-53-1-documentation": "53(1)(a) 53(1)(b)",
    "art-54-1-appoint-representative": "54",
    "art-55-systemic-risk": "55",
    "art-60-real-world-testing": "60",
    "art-61-informed-consent": "61",
    "art-72-post-market-monitoring": "72",
    "art-73-serious-incidents": "73",
    "art-86-explanation": "86",
}
_NORMS = {f"Article {article}": id for id, articles in _ARTICLES.items() for article in articles.split()}
# The bans are compared apart, and Article 50(5) is part of each transparency duty.
_NO_DUTY_OF_ITS_OWN = {"Article 5", "Article 50(5)"}
_ROLES = {
    "deemed_provider": "provider",
    "model_provider": "provider",
    "product_manufacturer": "product manufacturer",
}
_CLASSES = {
    "high_risk_listed": "high-risk",
    "high_risk_product": "high-risk",
    "listed_but_excepted": "minimal",
    "general_model": "general-purpose model",
    "systemic_model": "general-purpose model with systemic risk",
    "system_without_class": "out of scope",
}
_OUT_OF_SCOPE = {"excluded", "open_source", "out_of_reach", "science_model", "no_role"}
_RELIEFS = {
    "section_b": "Article 2(2)",
    "listed_but_excepted": "Article 6(3)",
    "open_model": "Article 53(2)",
    "existing_system": "Article 111(2)",
    "existing_model": "Article 111(3)",
    "existing_generator": "Article 111(4)",
}


def concluded(case):
    """Return the conclusion and the screens of a case's interview."""
    given = case["answers"]
    released, unknown = date.fromisoformat(given["released"]), given["not_known"].split()
    names = [name for name in guide().questions if name.partition("#")[2] in unknown]
    facts = facts_of(given["yes"], released) | guide().keyed(dict.fromkeys(names))
    answers, screens = interview(facts, released)
    return conclude(guide(), answers, date.fromisoformat(case["as_of"])), screens


def labelled(labels):
    classes = labels["risk_class"]
    return {
        "scope": labels["in_scope"],
        "roles": set(labels["roles"]),
        "class": set(classes if isinstance(classes, list) else [classes]),
        "prohibited": set(labels["prohibited"]),
        "now": {_NORMS[article] for article in set(labels["binds_now"]) - _NO_DUTY_OF_ITS_OWN},
        "from": {(_NORMS[article], day) for article, day in labels["binds_from"].items()},
        "spared": set(re.findall(r"^Article \d+\(\d\)", labels["spared"] or "")),
    }


def found(conclusion):
    said = {one.id for one in (*conclusion.classes, *conclusion.scope)}
    return {
        "scope": said.isdisjoint(_OUT_OF_SCOPE),
        "roles": {_ROLES.get(role.id, role.id) for role in conclusion.roles},
        "class": {_CLASSES.get(one.id, one.id) for one in conclusion.classes},
        "prohibited": {re.match(r"[^,;]+", norm.articles)[0] for norm in conclusion.prohibited},
        "now": {norm.id for norm in conclusion.having("binds_now")},
        "from": {(norm.id, str(norm.timing.binds_from)) for norm in conclusion.having("binds_from")},
        "spared": {_RELIEFS[id] for id in said & _RELIEFS.keys()},
    }
