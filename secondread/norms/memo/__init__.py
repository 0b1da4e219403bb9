"""An assessment's memo. One model of it is laid out as a Word file and as a page to print."""

from secondread.norms.memo.body import memo_of
from secondread.norms.memo.model import Memo

__all__ = ["Memo", "memo_of"]
