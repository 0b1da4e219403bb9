"""What a reader with little room is given of a long source. Every text here is invented."""

import numpy as np

from evaluators.files.documents.formats import read_text
from evaluators.search.selection import best_passages

FILLER = "".join(f"Article {n}\n\nThe register lists the buoys of basin {n}.\n\n" for n in range(4, 60))
ACT = read_text(f"""Article 1

‘keeper’ means a person who runs a marina for profit.

Article 2

The keeper may sell an abandoned craft. This needs the leave of a court.

Article 3

Fuel shall be stored in sealed tanks.

{FILLER}""").blocks


def chosen(text, room, meaning=None):
    texts = {block.id: block.text for block in ACT}
    return " ".join(texts[s.block][s.start : s.end] for s in best_passages(text, ACT, "en", room, meaning))


def test_a_sentence_comes_with_the_rest_of_its_provision():
    assert "leave of a court" in chosen("An abandoned craft may be sold.", 80)


def test_the_provision_that_a_claim_cites_is_read_though_it_shares_no_word():
    assert "sealed tanks" in chosen("Under Article 3, an abandoned craft may be sold.", 140)
    assert "sealed tanks" not in chosen("An abandoned craft may be sold.", 80)


def test_a_definition_comes_where_the_claim_uses_its_words():
    assert "runs a marina" in chosen("A marina may sell an abandoned craft.", 130)


def test_meaning_finds_what_words_miss():
    def meaning(_, passages):
        return np.array(["Fuel" in passage for passage in passages], dtype=np.float32)

    assert "sealed tanks" in chosen("Le gazole reste en cuve.", 40, meaning)
    assert "sealed tanks" not in chosen("Le gazole reste en cuve.", 40, lambda *_: None)
