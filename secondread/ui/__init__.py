"""What the pages are made of. Users' text reaches them through `markup` or the review screen alone."""

from pathlib import Path

STATIC = Path(__file__).parent / "static"
