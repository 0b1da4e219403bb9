import pytest

from evaluators.judges.calibration.labelled import read_labelled
from secondread.config import load_config
from secondread.ui.upload.templates import OFFERED
from tests.intake.uploads import TEMPLATES, brought, file


@pytest.mark.parametrize(
    ("names", "kind", "count"),
    [
        (["decision.json"], "citations", 1),
        (["extraction.json"], "requirements", 1),
        (["requirements.csv", "regulation.md"], "requirements", 1),
        (["summary.json"], "summaries", 1),
        (["summaries.csv"], "summaries", 2),
        (["answer.json"], "answers", 1),
        (["answers.csv"], "answers", 2),
        (["assessment.json"], "norms", 1),
    ],
)
def test_a_template_passes(names, kind, count):
    reports, refusals = brought(*map(file, names))
    assert [(report.kind, report.status) for report in reports] == [(kind, "passed")] * count
    assert not refusals


def test_the_templates_for_the_command_line_load():
    assert [row.supported for row in read_labelled(file("labelled.csv"))] == [True, False, True, False]
    assert load_config(TEMPLATES / "settings.yaml")["norms"] == {"low_confidence": 0.7}


def test_every_template_is_offered():
    offered = {name for templates in OFFERED.values() for name in templates}
    assert offered == {path.name for path in TEMPLATES.iterdir()} - {"README.md"}
