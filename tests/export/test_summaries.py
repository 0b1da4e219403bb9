import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluators.correction import Decided, Original
from evaluators.errors import InputError
from evaluators.report import Item
from evaluators.summaries.fixes import CORRECTIONS
from evaluators.summaries.formats.reader import read
from evaluators.summaries.statements import split
from tests.export.conftest import inputs_in

FEE = "The harbour board set the mooring fee at EUR 4,200 for the season."
GATE = "The eastern gate stays closed during the winter months."
INVENTED = "Three whales visited the capital on bicycles."
WRONG = FEE.replace("4,200", "9,700")
SOURCE = f"# Minutes\n\n{FEE}\n\n{GATE}\n"
TEXT = f"{WRONG} {INVENTED} {GATE}"
ROWS = [{"id": name, "summary": TEXT} for name in "ab"]
FILES = {
    "inline": {"one.json": {"id": "a", "summary": TEXT, "source": SOURCE}},
    "object": {"one.json": {"summary": {"text": TEXT}, "source": "minutes.md"}, "minutes.md": SOURCE},
    "lines": {"all.jsonl": "\n".join(map(json.dumps, ROWS)), "minutes.md": SOURCE},
    "list": {"all.json": ROWS, "minutes.md": SOURCE},
    "table": {
        "all.csv": f"ID;Summary;Source\na;{TEXT};minutes.md\nb;{TEXT};minutes.md",
        "minutes.md": SOURCE,
    },
    "text": {"minutes-summary.txt": TEXT, "minutes.md": SOURCE},
}


@pytest.mark.parametrize("form", FILES)
def test_each_format_comes_back_with_a_sentence_fixed_and_one_left_out(desk, form):
    items = desk.store_files(FILES[form])
    assert desk.fix(items[0])["status"] == "passed"
    desk.review(items[1], "reject")
    folder, reports = desk.corrected()
    texts = [" ".join(item.text for item in report.items) for report in reports]
    assert texts == [f"{FEE} {GATE}", TEXT][: len(items) // 3]
    assert [report.subject for report in reports] == [item.subject for item in items[::3]]
    assert {item.status for item in reports[0].items} == {"passed"}
    assert form == "inline" or len(list(folder.rglob(next(iter(FILES[form]))))) == 1


def test_a_list_entry_goes_with_its_line_and_the_sources_follow_their_sentences(desk):
    nodes = [
        {"id": "n1", "type": "paragraph", "content": FEE},
        {"id": "n2", "type": "paragraph", "content": GATE},
    ]
    grounding = [
        {"statementIndex": 0, "sourceNodes": ["n2"]},
        {"statementIndex": 1, "statement": WRONG, "sourceNodes": ["n1"]},
        {"statementIndex": 2, "sourceNodes": ["n2"]},
    ]
    summary = f"- {INVENTED}\n- {WRONG}\n- {GATE}\n"
    first, second, _ = desk.store({"summary": summary, "graph": {"nodes": nodes}, "grounding": grounding})
    desk.review(first, "reject")
    desk.fix(second, text=FEE)
    [data] = inputs_in(desk.corrected()[0])
    assert data["summary"] == f"- {FEE}\n- {GATE}\n"
    assert data["grounding"] == [
        {"statementIndex": 0, "statement": FEE, "sourceNodes": ["n1"]},
        {"statementIndex": 1, "sourceNodes": ["n2"]},
    ]


def test_a_fix_of_two_sentences_is_checked_whole_and_one_without_words_is_refused(desk):
    item, *_ = desk.store({"summary": TEXT, "source": SOURCE})
    assert desk.check(item, text=f"{GATE} {WRONG}").status == "flagged"
    assert desk.check(item, text=f"{FEE} {INVENTED}").status == "unassessed"
    with pytest.raises(InputError, match="no text"):
        desk.check(item, text=" ")


@given(
    st.lists(
        st.tuples(st.sampled_from([" ", "\n\n", "\r\n\r\n", "\n- "]), st.booleans()), min_size=1, max_size=5
    )
)
def test_leaving_sentences_out_keeps_the_others_word_for_word(layout):
    texts = [f"Berth number {number} is reserved for the pilot." for number in range(len(layout))]
    data = {
        "summary": "".join(gap + text for (gap, _), text in zip(layout, texts, strict=True)),
        "source": SOURCE,
    }
    verdicts = [
        Decided(Item.of(f"S{position}", text, [], evidence=None), position, kept)
        for position, (text, (_, kept)) in enumerate(zip(texts, layout, strict=True))
    ]
    after = CORRECTIONS.correct(Original(data, read(data)), verdicts).data["summary"]
    assert [sentence.text for sentence in split(after)[0]] == [
        one.item.text for one in verdicts if one.approved
    ]
    assert "  " not in after and not re.search(r"(?m)^-\s*$", after)
