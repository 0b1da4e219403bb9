"""The model of an answer or a memo and its sources, into which every input format is read."""

from dataclasses import dataclass, field

from evaluators.document import Document

MAX_AUTHORITIES, MAX_CONTEXTS, MAX_STATEMENTS = 200, 1_000, 1_000


@dataclass(frozen=True)
class GivenSource:
    """A context that was retrieved for an answer, or the file of an authority that came with a memo."""

    sha256: str
    """Of its text or its file. What is worked out about a source is kept under this hash."""
    document: Document | None = field(compare=False)
    """None if it could not be read. Its blocks' ids are unlike those of the other sources."""
    id: str = ""
    """A context's own id, if it has one, or the file's name."""
    title: str = ""
    """A context's own title, if it has one."""
    problem: str = ""
    """Why it could not be read, worded to follow its name: "is damaged"."""
    is_context: bool = False
    """It is an excerpt, for which a marker such as [1] can stand."""


@dataclass(frozen=True)
class Answer:
    id: str
    text: str
    """Markdown. A footnote is a marker `[^1]`, and a line `[^1]: …` below the text."""
    sources: list[GivenSource]
    """In the order in which they were given."""
    question: str = ""
