"""One text and its sources, as a lawyer brings them to the Upload page."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from evaluators.evaluator import Hints
from evaluators.files import File
from evaluators.registry import EVALUATORS
from evaluators.text import markdown
from evaluators.text.words import shortened
from secondread.intake.folders import walk_files
from secondread.intake.inputs import Input, Refusal
from secondread.intake.parcel_sizes import read_all
from secondread.markdown import plain

_SUBJECT_CHARACTERS = 70
_NAMES_CHARACTERS = 300
_UNNAMED = "Pasted text"


def read_pasted(text: str | File, sources: Sequence[File], kind: str) -> Iterator[Input | Refusal]:
    """Yield the one input, named after its file or its first words, or what keeps it from being checked."""
    file = text if isinstance(text, File) else File.holding(f"{_UNNAMED}.md", text.encode(errors="replace"))
    subject = file.stem if isinstance(text, File) else _first_words(text)
    folders = list(walk_files(sources))
    if refused := [folder for folder in folders if isinstance(folder, Refusal)]:
        yield from refused
        return
    given = [source for folder in folders if not isinstance(folder, Refusal) for source in folder.files]
    if problem := _problem(file, given, kind):
        yield Refusal(file.name, problem)
        return
    for found in read_all(walk_files([file]), Hints(kind, sources=given)):
        yield replace(found, subject=subject) if isinstance(found, Input) else found


def _problem(file: File, sources: Sequence[File], kind: str) -> str | None:
    if not sources:
        return "has no source, since the zip holds no file"
    if any(source.name == file.name for source in sources):
        return "is among the sources too. Take it away there, or rename the source"
    if len(sources) > 1 and not EVALUATORS[kind].several_sources:
        names = shortened(", ".join(source.basename for source in sources), _NAMES_CHARACTERS)
        return (
            f"can be checked against only one document, and came with {len(sources):,}: {names}. "
            "Keep one, or check it as an answer or a memo, which uses them all"
        )
    return None


def _first_words(text: str) -> str:
    wordings = (plain(text[line.start : line.end]) for line in markdown.lines(text[:2000]))
    first = "".join(c if c.isprintable() else " " for c in next(filter(str.strip, wordings), ""))
    return shortened(first, _SUBJECT_CHARACTERS) or _UNNAMED
