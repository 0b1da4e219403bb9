from evaluators import evaluate
from evaluators.evaluator import Hints
from evaluators.files import File
from secondread.intake import Input, read_all, walk_files
from secondread.intake.pairings import Pairing, with_pairings

TEXT = "The tenant must pay the rent within {} days. The landlord repairs the roof."


def paired(contents, *pairings):
    documents = {name: File.holding(name, content.encode()) for name, content in contents.items()}
    found = list(read_all(walk_files(documents.values()), Hints()))
    return with_pairings(found, documents, {pairing: pairing.read(documents) for pairing in pairings})


def test_two_documents_of_one_length_are_checked_as_the_user_says():
    contents = {"lease.txt": TEXT.format(30), "brief.txt": TEXT.format(60)}
    assert not any(isinstance(entry, Input) for entry in paired(contents))
    for kind in ("summaries", "answers"):
        [given] = paired(contents, Pairing("brief.txt", ("lease.txt",), kind))
        report = evaluate(given.data, kind=given.kind)
        assert (report.kind, report.subject) == (kind, "brief")
        assert "60 days" in next(item.text for item in report.items if item.status == "flagged")


def test_the_users_word_replaces_a_guess_and_no_file_drops_from_the_list():
    contents = {"a-summary.txt": TEXT.format(60), "a.txt": TEXT.format(30), "b.txt": TEXT.format(60)}
    assert paired(contents)[0].files == ("a-summary.txt", "a.txt")
    given, left = paired(contents, Pairing("a-summary.txt", ("b.txt",), "summaries"))
    assert (given.files, left.name) == (("a-summary.txt", "b.txt"), "a.txt")
