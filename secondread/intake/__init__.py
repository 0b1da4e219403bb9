"""From the files that users bring to inputs for the evaluators."""

from secondread.intake.folders import count_files, norm_files, source_files, walk_files, walk_paths
from secondread.intake.inputs import Companions, Folder, Input, Parcel, Refusal
from secondread.intake.parcel_sizes import parcels, read_all

__all__ = [
    "Companions",
    "Folder",
    "Input",
    "Parcel",
    "Refusal",
    "count_files",
    "norm_files",
    "parcels",
    "read_all",
    "source_files",
    "walk_files",
    "walk_paths",
]
