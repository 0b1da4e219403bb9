"""Records, in our shape and in those of other tools."""

import csv
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evaluators.answers.formats import sources
from evaluators.answers.formats.pair_files import gather
from evaluators.answers.formats.reader import labelled, read, recognises
from evaluators.answers.formats.writer import with_text, write
from evaluators.errors import InputError
from evaluators.evaluator import Hints
from evaluators.files import File
from evaluators.files.encoded import decoded
from evaluators.files.labels import labels_of

QUESTION = "Que doit faire l'occupant ?"
ANSWER = 'Il doit "libérer" les lieux [1].\nLa caution est de 900 € [2].'
CONTEXTS = ['L\'occupant doit "libérer" les lieux.', "Article 3\n\nLa caution est de 900 €."]
OURS = {"question": QUESTION, "answer": ANSWER, "contexts": CONTEXTS}
RAGAS = {"user_input": QUESTION, "response": ANSWER, "retrieved_contexts": CONTEXTS, "score": float("nan")}
DEEPEVAL = {"input": QUESTION, "actual_output": ANSWER, "retrieval_context": CONTEXTS, "context": ["Idéal."]}
TEST_CASE = {"name": "test_case_0", "input": QUESTION, "actualOutput": ANSWER, "retrievalContext": CONTEXTS}
TRACE = {"id": "t-1", "input": json.dumps(QUESTION), "output": json.dumps(ANSWER), "tags": ["rag"]}
OBSERVATIONS = [
    {"type": "RETRIEVER", "startTime": "2026-01-02", "output": json.dumps([{"page_content": CONTEXTS[1]}])},
    {"type": "GENERATION", "output": "No context."},
    {"type": "RETRIEVER", "startTime": "2026-01-01", "output": {"nodes": [{"node": {"text": CONTEXTS[0]}}]}},
]
CHAT = {
    "input": {"messages": [{"role": "system", "content": "Aide."}, {"role": "user", "content": QUESTION}]},
    "output": json.dumps({"role": "assistant", "content": ANSWER}),
}


def table(row):
    csv.writer(text := io.StringIO()).writerows([row.keys(), row.values()])
    return text.getvalue()


FILES = {
    "ours.json": json.dumps(OURS),
    "ours.csv": table(OURS | {"contexts": json.dumps([{"text": text} for text in CONTEXTS])}),
    "ragas.jsonl": json.dumps(RAGAS) + "\n",
    "ragas.json": json.dumps({"run_id": 1, "samples": [RAGAS]}),
    "ragas.csv": table(RAGAS),
    "numpy.csv": table(RAGAS | {"retrieved_contexts": "[{!r}\n {!r}]".format(*CONTEXTS)}),
    "deepeval.json": json.dumps([DEEPEVAL]),
    "deepeval.csv": table(DEEPEVAL | {"retrieval_context": "|".join(CONTEXTS)}),
    "test-run.json": json.dumps({"testCases": [TEST_CASE]}),
    "langfuse.json": json.dumps({"trace": TRACE, "observations": OBSERVATIONS}),
    "langfuse-api.json": json.dumps({"data": [TRACE | CHAT | {"observations": OBSERVATIONS}]}),
    "langfuse.csv": table(TRACE | {"observations": json.dumps(OBSERVATIONS)}),
}


def gathered(name, text, **hints):
    return [bundle.data for bundle in gather([File.holding(name, text.encode())], Hints(**hints))]


def texts(answer):
    return [s.document and "\n\n".join(block.text for block in s.document.blocks) for s in answer.sources]


@pytest.mark.parametrize("name", FILES)
def test_each_tools_file_gives_the_same_answer(name):
    [data] = gathered(name, FILES[name])
    answer = read(data)
    assert (answer.id, answer.question, answer.text, texts(answer)) == (QUESTION, QUESTION, ANSWER, CONTEXTS)
    assert "NaN" not in json.dumps(data)


@pytest.mark.parametrize(
    "name", [name for name in FILES if name.endswith(".json") and name != "deepeval.json"]
)
def test_an_object_is_read_without_its_file(name):
    assert recognises(data := json.loads(FILES[name]))
    assert read(data) == read(OURS)


@pytest.mark.parametrize("name", FILES)
def test_a_new_text_goes_where_the_old_one_stood(name):
    [data] = gathered(name, FILES[name])
    before = json.dumps(data)
    changed = with_text(data, new := 'Né à "Liège".\nVoilà.')
    assert (read(changed).text, texts(read(changed)), json.dumps(data)) == (new, CONTEXTS, before)
    [(written_name, file)] = write(changed, "subject").files.items()
    again = table(next(iter(file.records))) if file.format == "table" else "".join(file.text())
    assert [read(data).text for data in gathered(written_name, again)] == [new]


@pytest.mark.parametrize("text", ["[1]", '"Le loyer est dû."', "{...}", '{"montant": 900}', "[1] et [2]"])
def test_an_answer_that_only_looks_encoded_stays_as_it_is(text):
    assert read(OURS | {"answer": text}).text == text


@settings(derandomize=True, max_examples=60)
@given(st.lists(st.text(st.characters(exclude_categories=["Cs"]))), st.sampled_from([repr, json.dumps]))
def test_any_list_of_texts_survives_a_cell(texts, written):
    assert decoded(written(texts)) == texts


@pytest.mark.parametrize(
    "data", [{"input": "a", "output": "b"}, {"answer": 1, "weather": "fine"}, {"data": [1]}]
)
def test_other_json_is_not_taken_for_an_answer(data):
    assert not recognises(data)


@pytest.mark.parametrize("contexts", [{}, {"contexts": None}, {"contexts": []}, {"contexts": "[]"}])
def test_a_record_without_contexts_is_read(contexts):
    assert recognises(data := {"question": QUESTION, "answer": ANSWER} | contexts)
    assert read(data).sources == []


def test_the_subject_follows_the_question_and_not_the_answer():
    long = "What is owed " * 20
    first, again, other = (
        read({"question": long + end, "answer": text}).id for end, text in ("aa", "ab", "ba")
    )
    assert first == again != other
    assert read(OURS | {"id": 7}).id == "7"


def test_sources_keep_their_places_and_their_blocks_have_ids_of_their_own():
    titled = {"id": "gdpr-12", "title": "GDPR Art. 12(5)", "text": CONTEXTS[1]}
    found = read(OURS | {"contexts": [CONTEXTS[0], titled, " ", None, CONTEXTS[0]]}).sources
    assert [source.problem for source in found] == ["", "", "holds no text", "holds no text", ""]
    assert (found[1].id, found[1].document.title) == ("gdpr-12", "[2] GDPR Art. 12(5)")
    assert found[1].document.blocks[1].place == (("article", "3"),)
    documents = [source.document for source in found if source.document]
    ids = [block.id for document in documents for block in document.blocks]
    assert (len(set(ids)), len({document.id for document in documents})) == (4, 3)
    assert read(OURS | {"contexts": CONTEXTS[::-1]}).sources[0].document.blocks == documents[1].blocks


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"contexts": ["Past the limit."] * 1_001}, "contexts: has more than the limit of 1,000 contexts"),
        ({"answer": "The rent is due. " * 1_001}, "limit of 1,000 statements"),
        ({"answer": None}, "answer: is missing"),
        ({"answer": float("nan")}, "answer: is missing"),
        ({"answer": {"weather": "fine"}}, "answer: should be text"),
        ({"contexts": 5}, "contexts: should be a list"),
        ({"contexts": "['The rent is due.', 'The dep"}, "contexts: starts like a list"),
    ],
)
def test_a_bad_record_is_refused_before_any_source_is_read(change, reason, monkeypatch):
    monkeypatch.delattr(sources, "read_text")
    with pytest.raises(InputError, match=reason):
        read(OURS | {"contexts": ["Never read."]} | change)


def test_a_bad_line_costs_only_itself():
    first, cut, empty = gathered("a.jsonl", f'{json.dumps(RAGAS)}\n{{"cut\n{{"user_input": "Why?"}}\n')
    assert (read(first).text, type(cut)) == (ANSWER, InputError)
    with pytest.raises(InputError, match="answer: is missing"):
        read(empty)


def test_a_file_of_several_answers_is_not_one_answer():
    with pytest.raises(InputError, match="samples: holds 2 answers"):
        read({"samples": [RAGAS, RAGAS]})


def test_a_trace_gives_its_id_tags_and_metadata():
    labels = labels_of(labelled({"trace": TRACE | {"metadata": '{"user": 7}'}, "observations": []}))
    assert (labels.trace_id, labels.tags, labels.metadata) == ("t-1", {"rag": "true"}, {"user": 7})
