"""Plants one fault at a time in the real runs. `python -m tests.citations.faults` prints the rates.

Which blocks are a party's, and which carry a teaching's quote, is settled here without the evaluator's
help: by model-labelled ranges, and by plain string search.
"""

import os
import re
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from random import Random

from selectolax.lexbor import LexborHTMLParser

import evaluators
from evaluators.citations import EVALUATOR
from evaluators.evaluator import Hints
from evaluators.files import File

PARTY_BLOCKS = {
    "AHANT": [(148, 149), (157, 159), (185, 185), (236, 236)],
    "CASS": [(115, 234)],
    "265.347": [(39, 39)],
}


@dataclass
class Planted:
    check: str
    teaching: str | None
    suggestion: str | None = None
    severity: str | None = None
    block: str | None = None

    def found_in(self, report):
        findings = report.findings
        if self.teaching:
            findings = next(item for item in report.items if item.id == self.teaching).findings
        return any(
            finding.check == self.check
            and self.severity in (None, finding.severity)
            and (self.suggestion is None or self.suggestion in squeezed(finding.suggestion or ""))
            and (self.block is None or finding.evidence[0].block == self.block)
            for finding in findings
        )


def squeezed(text):
    return " ".join(text.split())


def letters(text):
    return re.sub(r"\W", "", text.lower())


class Run:
    """A copy of a run to damage, with one of its teachings chosen."""

    def __init__(self, data, random):
        self.data, self.random = deepcopy(data), random
        nodes = LexborHTMLParser(data["transformedHtml"]).css("[data-id]")
        self.texts = {node.attrs["data-id"]: squeezed(node.text()) for node in nodes}
        self.letters = {block: letters(text) for block, text in self.texts.items()}
        self.entries = self.data["extracted_output"]["legalTeachings"]
        self.entry = random.choice(self.entries)
        self.id = self.entry["teachingId"]
        teachings = self.data["legalTeachingsInput"]["legalTeachings"]
        self.teaching = next(teaching for teaching in teachings if teaching["teachingId"] == self.id)
        self.cited = [citation["blockId"] for citation in self.entry["citations"]]

    def holders(self, text):
        wanted = letters(text)
        return [block for block, held in self.letters.items() if wanted in held]

    def traceable(self, entry):
        """Citations whose quote is in their block and no other, so that one suggestion is right."""
        return [c for c in entry["citations"] if self.holders(c["relevantSnippet"]) == [c["blockId"]]]

    def block(self, number):
        return f"{self.data['ecli']}:block-{number:03}"

    def cite(self, block):
        return {"blockId": block, "relevantSnippet": self.texts[block][:300]}


def wrong_block(run):
    citation = run.random.choice(run.traceable(run.entry))
    true = citation["blockId"]
    citation["blockId"] = run.random.choice([block for block in run.texts if block != true])
    return [Planted("snippet_wrong_block", run.id, true)]


def invented_block(run):
    citation = run.random.choice(run.traceable(run.entry))
    true, citation["blockId"] = citation["blockId"], run.block(run.random.randint(400, 2000))
    return [Planted("block_missing", run.id, true)]


def shifted_numbering(run):
    shift = run.random.choice([-22, -9, -5, -3, -2, -1, 1, 2, 4])
    planted = [Planted("numbering_shifted", None)]
    for entry in run.entries:
        traceable = run.traceable(entry)
        for citation in entry["citations"]:
            true, citation["blockId"] = citation["blockId"], run.block(int(citation["blockId"][-3:]) + shift)
            if citation in traceable:
                check = "snippet_wrong_block" if citation["blockId"] in run.texts else "block_missing"
                planted.append(Planted(check, entry["teachingId"], true))
    return planted


def changed_number(run):
    numbers = [
        (c, found) for c in run.traceable(run.entry) for found in re.finditer(r"\d+", c["relevantSnippet"])
    ]
    if not numbers:
        return None
    citation, found = run.random.choice(numbers)
    other = int(found[0]) + run.random.randint(1, 9)
    citation["relevantSnippet"] = f"{found.string[: found.start()]}{other}{found.string[found.end() :]}"
    return [Planted("snippet_altered", run.id, found[0], "high")]


def key_block_dropped(run):
    sentences = [s for s in re.split(r"(?<=[a-z]{4}[.;])\s+", run.teaching["courtVerbatim"]) if len(s) > 70]
    keys = sorted(
        {held[0] for held in map(run.holders, sentences) if len(held) == 1 and held[0] in run.cited}
    )
    if not keys:
        return None
    key = run.random.choice(keys)
    run.entry["citations"] = [citation for citation in run.entry["citations"] if citation["blockId"] != key]
    return [Planted("block_missed", run.id, key)]


def irrelevant_blocks(run):
    others = [block for block, text in run.texts.items() if block not in run.cited and len(text) >= 60]
    run.entry["citations"] = [
        run.cite(block) for block in run.random.sample(others, run.random.randint(1, 4))
    ]
    return [Planted("not_reconstructable", run.id)]


def party_argument(run):
    ranges = next((ranges for name, ranges in PARTY_BLOCKS.items() if name in run.data["ecli"]), [])
    blocks = [run.block(number) for first, last in ranges for number in range(first, last + 1)]
    blocks = [block for block in blocks if block not in run.cited and len(run.texts[block]) >= 60]
    if not blocks:
        return None
    block = run.random.choice(blocks)
    run.entry["citations"].append(run.cite(block))
    return [Planted("party_argument", run.id, block=block)]


def longer_article_number(run):
    """The decision now has article 310, or 31bis, wherever it had the linked article 31."""
    provisions = run.data["citedProvisions"]["citedProvisions"]
    flagged = run.entry["relationshipValidation"]["provisionsNotFoundInCitations"]
    linked = [
        provision
        for provision in provisions
        if provision["internalProvisionId"] in set(run.teaching["relatedCitedProvisionsId"]) - set(flagged)
        and re.match(rf"\D+ {provision['provisionNumberKey']}(,|$)", provision["provisionNumber"])
    ]
    if not linked:
        return None
    provision = run.random.choice(linked)
    number, tail = provision["provisionNumberKey"], run.random.choice(["0", "bis", "/1"])
    pattern = rf"(?<=\s){re.escape(number)}(?!\d)"
    run.data["transformedHtml"] = re.sub(pattern, number + tail, run.data["transformedHtml"])
    run.teaching["relatedCitedProvisionsId"] = [provision["internalProvisionId"]]
    return [Planted("provision_not_found", run.id)]


def wrong_totals(run):
    metadata = run.data["extracted_output"]["metadata"]
    own = run.entry["relationshipValidation"]
    figures = run.random.choice([metadata["citationStatistics"], metadata["validationSummary"], own])
    name = run.random.choice([name for name, value in figures.items() if not isinstance(value, list)])
    figures[name] += run.random.randint(1, 3)
    return [Planted("stats_mismatch", run.id if figures is own else None)]


FAULTS = {
    wrong_block: 0.98,
    invented_block: 0.98,
    shifted_numbering: 0.98,
    changed_number: 0.98,
    key_block_dropped: 0.98,
    irrelevant_blocks: 0.9,
    party_argument: 0.9,
    longer_article_number: 0.98,
    wrong_totals: 0.98,
}
"""Each fault, and the share of it that must be found."""


def misses(fault, runs, trials):
    """For each trial in which something planted wasn't reported as it should be: what that was."""
    random = Random(fault.__name__)
    usable = [data for data in runs if data["extracted_output"]["legalTeachings"]]
    missed = []
    for _ in range(trials):
        planted = None
        while not planted:
            run = Run(random.choice(usable), random)
            planted = fault(run)
        report = evaluators.evaluate(run.data)
        if unreported := [one for one in planted if not one.found_in(report)]:
            missed.append(unreported)
    return missed


if __name__ == "__main__":
    folders = sorted((Path(os.environ["SECONDREAD_CORPUS"]) / "citations" / "runs").iterdir())
    real = [EVALUATOR.gather([File.at(path) for path in f.iterdir()], Hints())[0].data for f in folders]
    for planter in FAULTS:
        unfound = misses(planter, real, 200)
        print(f"{planter.__name__}: {200 - len(unfound)} of 200", *unfound[:5], sep="\n  ")
