"""From the files that users bring to inputs for the evaluators."""

from secondread.intake.inputs import Folder, Input, Refusal, read_all
from secondread.intake.walking import walk_files, walk_paths

__all__ = ["Folder", "Input", "Refusal", "read_all", "walk_files", "walk_paths"]
