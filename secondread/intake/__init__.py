"""From the files that users bring to inputs for the evaluators."""

from secondread.intake.inputs import Folder, Input, Refusal, read_all
from secondread.intake.walking import norm_files, walk_files, walk_paths

__all__ = ["Folder", "Input", "Refusal", "norm_files", "read_all", "walk_files", "walk_paths"]
