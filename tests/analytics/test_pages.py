"""What the lead's pages say and offer, without a browser."""

import pytest
from streamlit.testing.v1 import AppTest

from evaluators import InputError
from secondread.review.people import Person
from secondread.store.tokens import TokenRequest
from tests.analytics.making import decide, item, keep, keys, report, scored


def script(path, db):
    from contextlib import suppress
    from pkgutil import resolve_name

    from secondread.errors import NotFoundError

    with suppress(NotFoundError):  # The frame around a page shows it.
        resolve_name(f"secondread.ui.{path}")(db)


def opened(path, db, role="lead", **query):
    page = AppTest.from_function(script, args=[path, db], default_timeout=60)
    page.session_state.person = Person(name="someone", role=role)
    page.query_params.update(query)
    assert not page.run().exception
    return page


def words(page):
    return " ".join(element.proto.body for element in page.get("html"))


def picker(page, label):
    return next(box for box in page.selectbox if box.label == label)


def test_unreviewed_flags_are_not_called_reviewed(db):
    keep(db, "a", [report("s", 0, [item("a", "c"), item("b", "c")])])
    said = words(opened("insights.errors:show_errors", db))
    assert "Too much is unreviewed" in said
    assert "were reviewed" not in said


def test_deferred_items_wait(db):
    keep(db, "a", [report("s", 0, [item("a", "c")])])
    decide(db, keys(db, "a")["a"], "defer")
    page = opened("insights.overview:show_overview", db)
    assert "Nothing waits" not in words(page)
    assert [button.label for button in page.button] == ["Review 1 deferred item"]


@pytest.mark.parametrize(("role", "offered"), [("lead", True), ("reviewer", False)])
def test_only_a_lead_is_asked_to_upload(db, role, offered):
    page = opened("insights.overview:show_overview", db, role)
    assert ("Upload files" in [button.label for button in page.button]) == offered
    keep(db, "a", scored([100]))
    assert ("Upload the next" in words(opened("insights.overview:show_overview", db, role))) == offered


@pytest.mark.parametrize(
    ("path", "name"), [("insights.compare:show_compare", "candidate"), ("insights.errors:show_errors", "run")]
)
def test_a_link_to_a_run_that_is_gone_leaves_its_picker(db, path, name):
    for label in "ab":
        keep(db, label, scored([100]))
    assert picker(opened(path, db, **{name: "gone"}), name.capitalize()).value == "gone"


def test_the_queues_check_goes_with_its_kind_and_each_can_be_chosen(db):
    page = opened("widgets.filters:item_filters", db, check="snippet_wrong_block")
    options = picker(page, "Check").options
    assert len(set(options)) == len(options)
    picker(page, "Kind").set_value("summaries").run()
    assert (picker(page, "Check").value, "check" in page.query_params) == ("", False)


def test_a_token_without_a_name_is_refused_in_words():
    with pytest.raises(InputError, match="A token needs a name"):
        TokenRequest.of(Person(name="lead"), " ")
