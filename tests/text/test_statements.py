# ruff: noqa: E501
import pytest

from evaluators.text.statements import Aside, Part, statements


def read(text):
    return [one.text if isinstance(one, Part) else one.kind for one in statements(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("**Term:** 36 months", ["Term: 36 months"]),
        ("**Term.** It lasts a *year*.", ["Term: It lasts a year."]),
        ("| Item | Detail |\n|---|---|\n| Breach notice | 72 hours |", ["heading", "Breach notice: 72 hours"]),
        ("Tier | Fee | Notice\n--|--|--\nGold | EUR 5 | 3 days", ["heading", "Gold: Fee EUR 5, Notice 3 days"]),
        ("The tenant may not:\n- sublet\n- keep pets", ["lead_in", "The tenant may not: sublet", "The tenant may not: keep pets"]),
        ("Here is what the tenant may not do:\n- sublet", ["lead_in", "Here is what the tenant may not do: sublet"]),
        ("The main points are as follows:\n\n1. Rent is due.", ["lead_in", "Rent is due."]),
        ("- **Fees**\n  - Rent is due.\n- Pets are banned.", ["lead_in", "Fees: Rent is due.", "Pets are banned."]),
        ("## 2. Duties under Article 33 in 2024\n### Initial term: 60 months", ["heading", "Initial term: 60 months"]),
        ("**Overview**\n\n**Payment due within 90 days**\n\n**The tenant must insure the shop**", ["heading", "Payment due within 90 days", "The tenant must insure the shop"]),
        ("Facts of the case:\n\nThe roof leaked.\n\n---", ["heading", "The roof leaked."]),
        ("**To:** The board\n**Date:** 3 May 2026\n**Re:** The lease", ["heading"] * 3),
        ("**Date:** 3 May 2026", ["Date: 3 May 2026"]),
        ("Sure! Here's a summary of the lease:\n\nIt ends. Let me know if you need more!", ["chat", "lead_in", "It ends.", "chat"]),
        ("If you want to sublet, you need consent.", ["If you want to sublet, you need consent."]),
        ("We recommend a review. It ends.\n\nWe suggest:\n- calling the landlord", ["advice", "It ends.", "advice", "advice"]),
        ("Nous recommandons une révision. N'hésitez pas à demander.", ["advice", "chat"]),
        ("Wilt u onderverhuren, dan is toestemming nodig. Wilt u meer weten?", ["Wilt u onderverhuren, dan is toestemming nodig.", "chat"]),
        ("I am unable to tell.", ["refusal"]),
        ("I can't find a cap. The fee is EUR 9.", ["I can't find a cap.", "The fee is EUR 9."]),
        ("From: 1 May 2025\nTo: 1 May 2027", ["From: 1 May 2025", "To: 1 May 2027"]),
        ("**Liability is unlimited**\n\nLet me know about the 90 days.", ["Liability is unlimited", "Let me know about the 90 days."]),
        ("Das kann ich leider nicht beurteilen.", ["refusal"]),
    ],
)  # fmt: skip
def test_markdown_is_read_as_statements_and_asides(text, expected):
    assert read(text) == expected


def test_offsets_lead_back_to_the_output_except_for_the_words_of_a_lead_in():
    text = "Within 9 days the tenant pays:\n- **EUR 500** in rent"
    lead, entry = statements(text)
    assert isinstance(lead, Aside)
    figure, deadline = (entry.text.index(words) for words in ("EUR 500", "9 days"))
    assert text[slice(*entry.in_output((figure, figure + 7)))] == "EUR 500"
    assert entry.in_output((deadline, deadline + 6)) is None
