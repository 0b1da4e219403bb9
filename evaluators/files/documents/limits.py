"""How large a document may be, in whatever format it comes."""

from evaluators.errors import within

MAX_BLOCKS = 100_000
MAX_CHARACTERS = 5_000_000


def check_blocks(count: int, where: str = "") -> None:
    within(count, MAX_BLOCKS, "blocks", where)


def check_characters(count: int, where: str = "") -> None:
    within(count, MAX_CHARACTERS, "characters", where)
