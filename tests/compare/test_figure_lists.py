import random
from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import evaluators
from evaluators.compare.differences import differences
from evaluators.compare.kinds.figure_lists import FigureIndex
from evaluators.compare.kinds.figures import is_stated
from evaluators.text.measures import measures

AMOUNTS = random.Random(3).sample(range(100, 9_000, 2), 120)
NAMES = [
    f"{a}{b}ware" for a in ("red", "blue", "grey", "pale", "dark", "soft") for b in "bcdfghjklmnpqrstvwxz"
]


def fees(amounts, named=True):
    entries = (f"EUR {amount}" + f" for {name}" * named for amount, name in zip(amounts, NAMES, strict=False))
    return f"The fees are {', '.join(entries)}."


def changes(output, source):
    return [(one.said, one.given) for one in differences(output, source, "en") if one.kind == "figure"]


@pytest.mark.parametrize("at", [0, 57, 119])
def test_a_changed_figure_is_named_with_the_one_that_it_replaces(at):
    changed = [amount + (place == at) for place, amount in enumerate(AMOUNTS)]
    assert changes(fees(changed), fees(AMOUNTS)) == [(f"EUR {changed[at]}", f"EUR {AMOUNTS[at]}")]


def test_two_figures_that_changed_places_are_found_only_where_they_have_names():
    swapped = list(AMOUNTS)
    swapped[10], swapped[90] = swapped[90], swapped[10]
    ten, ninety = f"EUR {AMOUNTS[10]}", f"EUR {AMOUNTS[90]}"
    assert changes(fees(swapped), fees(AMOUNTS)) == [(ninety, ten), (ten, ninety)]
    assert changes(fees(swapped, named=False), fees(AMOUNTS, named=False)) == []


def test_a_rounded_figure_is_no_change():
    rounded = fees(AMOUNTS).replace(f"EUR {AMOUNTS[5]} ", f"about EUR {round(AMOUNTS[5], -1) + 1} ")
    assert changes(rounded, fees(AMOUNTS)) == []


def test_a_summary_of_five_hundred_figures_is_flagged_for_the_one_that_is_wrong():
    amounts = random.Random(5).sample(range(100, 99_000, 2), 500)
    source = f"The fees are {', '.join(f'EUR {amount}' for amount in amounts)}."
    summary = source.replace(f"EUR {amounts[333]},", f"EUR {amounts[333] + 1},")
    [item] = evaluators.evaluate({"summary": summary, "source": source}).items
    [finding] = item.findings
    assert finding.check == "number_changed" and str(amounts[333]) in finding.message
    assert evaluators.evaluate({"summary": source, "source": source}).items[0].status != "flagged"


_DAYS = st.integers(0, 800).map(lambda days: date(2030, 1, 1) + timedelta(days))
_FIGURES = st.one_of(
    st.builds(
        "{} {}".format, st.sampled_from([1, 2, 12, 14, 2030]), st.sampled_from(["days", "weeks", "kilns"])
    ),
    st.builds("{:%d %B %Y}".format, _DAYS),
    st.builds("{:%B %Y}".format, _DAYS),
    st.builds("{:%d %B}".format, _DAYS),
)


@settings(max_examples=60)
@given(st.lists(_FIGURES, max_size=12), _FIGURES)
def test_the_index_finds_what_going_through_them_all_does(given_figures, figure):
    source = measures("; ".join(given_figures), "en")
    for said in measures(figure, "en"):
        assert bool(FigureIndex(source).stating(said)) == is_stated(said, source)
