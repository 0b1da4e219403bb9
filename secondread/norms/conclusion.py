"""An assessment's conclusion in sentences, as the page, the memo and the API give it."""

import re
from collections.abc import Iterator

from evaluators.norms.guide import Paragraph, paragraphs
from secondread import wording
from secondread.norms.assessment import Assessment
from secondread.norms.bundled import bundled_pack, under_older_law


def conclusion_of(assessment: Assessment) -> list[Paragraph]:
    """Add to the pack's sentences what limits them here: the choice of norms, and who answered."""
    said = [*_only_some(assessment), *paragraphs(assessment.conclusion), *_from_the_model(assessment)]
    if not assessment.guide.about.follows:
        older = "This conclusion follows an earlier text of the law."
        unnamed = "These norms don't say which text of the law they follow."
        said.append(Paragraph("basis", older if older_law(assessment) else unnamed))
    return said


def older_law(assessment: Assessment) -> str | None:
    """Return a warning if the bundled pack has since moved on to a newer text."""
    if not under_older_law(assessment.record.norm_ids, assessment.requests[0]):
        return None
    return (
        "This assessment was made under older law, and its result is kept as it was. "
        f"The pack now follows {bundled_pack().about.follows}."
    )


def notices_of(assessment: Assessment) -> list[str]:
    """Return the packs' notices, less the sentence on the text followed, which the conclusion has."""
    if not (follows := assessment.guide.about.follows):
        return assessment.notices
    sentence = re.compile(rf"(?:^|(?<=\.))[^.]*{re.escape(follows)}[^.]*\.")
    return [rest for notice in assessment.notices if (rest := sentence.sub("", notice).strip())]


def _only_some(assessment: Assessment) -> Iterator[Paragraph]:
    if assessment.guide.missing:
        yield Paragraph(
            "class",
            f"Only {len(assessment.trees):,} of the pack's norms {'were' if assessment.trees[1:] else 'was'} "
            "assessed, so no role, risk class or fine is given, and nothing below speaks of the other norms.",
        )


def _from_the_model(assessment: Assessment) -> Iterator[Paragraph]:
    sheet = assessment.sheet
    judged = [sheet.opinions[key] for key in sheet.decisions() if key not in sheet.rulings]
    unsure = sum((opinion.confidence or 0) < assessment.settings.low_confidence for opinion in judged)
    if judged:
        yield Paragraph(
            "model",
            f"The model {assessment.model} gave {wording.counted(len(judged), 'answer')} that no person has "
            "confirmed." + (f" It was unsure of {unsure:,}." if unsure else ""),
        )
