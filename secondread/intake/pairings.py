"""What a user has said about which document is the AI's text, and which are its sources."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from evaluators.files import File
from secondread.intake.inputs import Input, Refusal
from secondread.intake.pasted import read_pasted

_LEFT_OVER = "is no longer the source of any text"


@dataclass(frozen=True)
class Pairing:
    text: str
    sources: tuple[str, ...]
    kind: str

    def read(self, documents: Mapping[str, File]) -> list[Input | Refusal]:
        found = read_pasted(documents[self.text], [documents[name] for name in self.sources], self.kind)
        # The evaluator names it as it would on the command line, so that runs pair up.
        return [replace(one, subject=None) if isinstance(one, Input) else one for one in found]


def with_pairings(
    found: Sequence[Input | Refusal],
    documents: Mapping[str, File],
    paired: Mapping[Pairing, Sequence[Input | Refusal]],
) -> list[Input | Refusal]:
    """Put what the user's pairings gave in the place of what was guessed about the same documents."""
    spoken_for = {name for pairing in paired for name in (pairing.text, *pairing.sources)}
    kept = [entry for entry in found if entry.name not in spoken_for]
    freed = _files_of(found) - _files_of(kept)
    listed = spoken_for | {entry.name for entry in kept}
    left_over = [name for name, file in documents.items() if file.basename in freed and name not in listed]
    return [
        *(entry for entries in paired.values() for entry in entries),
        *kept,
        *(Refusal(name, _LEFT_OVER, harmless=True) for name in left_over),
    ]


def _files_of(entries: Sequence[Input | Refusal]) -> set[str]:
    return {name for entry in entries if isinstance(entry, Input) for name in entry.files}
