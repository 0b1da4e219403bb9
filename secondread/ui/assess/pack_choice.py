"""The fields that choose a pack, some of its norms, and the day to assess as of."""

from collections.abc import Sequence
from datetime import date

import streamlit as st
from streamlit.typing import UploadedFile

from evaluators.errors import InputError
from evaluators.files import File
from evaluators.norms.formats.pack import Pack, usable_pack
from secondread import wording
from secondread.intake import Refusal, walk_files
from secondread.norms.bundled import bundled_pack
from secondread.ui.widgets import markup


def ask_pack() -> Pack | None:
    own = st.radio("Norms", ["EU AI Act", "My own"], horizontal=True) == "My own"
    try:
        if not own:
            pack = bundled_pack()
        elif uploads := st.file_uploader("Norm files, or a zip of them", accept_multiple_files=True):
            pack = _uploaded(uploads)
        else:
            return None
    except InputError as error:
        markup.notice("failed", error)
        return None
    if lacking := sorted({ref for tree in pack.trees.values() for ref in tree.unresolved.values()}):
        markup.notice(
            "flagged",
            f"The files for {', '.join(lacking)} are missing. Without them, the norms' own shorter "
            "questions are asked.",
        )
    about = pack.about
    follows = "" if about.follows in about.notice else f"These norms follow {about.follows}. "
    if follows or about.notice:
        markup.text(markup.muted(follows + about.notice))
    return pack


def _uploaded(uploads: Sequence[UploadedFile]) -> Pack:
    files = []
    for folder in walk_files(File.holding(upload.name, upload.getvalue()) for upload in uploads):
        if isinstance(folder, Refusal):
            raise InputError(str(folder))
        files += folder.files
    return usable_pack(files)


def ask_norms(pack: Pack) -> list[str]:
    chosen = st.multiselect(
        "Only these norms",
        list(pack.trees),
        format_func=lambda id: f"{pack.trees[id].title} ({id})",
        placeholder=f"All: {wording.counted(len(pack.trees), 'norm')}",
    )
    if pack.about.guide and 0 < len(chosen) < len(pack.trees):
        markup.text(
            markup.muted("With only some of the norms, questions come one by one, and you get no risk class.")
        )
    return [id for id in pack.trees if id in chosen or not chosen]


def ask_day(proposed: date | None = None) -> date:
    return st.date_input(
        "As of",
        proposed or date.today(),
        date(1900, 1, 1),
        date(2200, 1, 1),
        help="The day for which the result tells what binds now from what binds later.",
        format="YYYY-MM-DD",
        width=220,
    )
