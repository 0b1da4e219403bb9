import json
from collections import Counter

from training import statements
from training.corpus import CONTRACTS


def test_half_of_the_statements_are_faithful_in_each_of_four_languages():
    rows = statements.rows()
    assert len({row.text for row in rows}) == len(rows) > 4000
    for language in ("en", "fr", "de", "nl"):
        own = [row.fault is None for row in rows if row.language == language]
        assert len(own) > 500
        assert 0.4 < sum(own) / len(own) < 0.6


def test_they_have_every_fault_of_the_test_set_and_none_of_its_sources(corpus):
    tested = list(map(json.loads, (corpus / "labelled/legal_statements.jsonl").read_bytes().splitlines()))
    assert {row["fault"] for row in tested} == set(Counter(row.fault for row in statements.rows()))
    documents = {excerpt.document for excerpt in statements.excerpts()}
    for name in {row["doc_id"] for row in tested}:
        kind, _, key = name.partition("-")
        assert {"nda": f"{CONTRACTS}#{key}", "cjeu": f"judgments/{key}.md"}.get(kind) not in documents
    assert not [document for document in documents if "gdpr" in document]


def test_every_pointer_leads_to_a_block_and_no_block_is_on_both_sides(corpus):
    sides = [statements.labelled(split) for split in ("train", "validation")]
    assert sum(map(len, sides)) == len(statements.rows())
    train, validation = (
        {(row.document, block.id) for row in side for block in row.evidence} for side in sides
    )
    assert validation
    assert train.isdisjoint(validation)
