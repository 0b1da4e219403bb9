"""An invented example of each input, to download and fill in."""

import streamlit as st

from secondread.paths import ROOT

TEMPLATES = ROOT / "data" / "templates"
OFFERED = {
    "Citations": {"decision.json": "A decision"},
    "Requirements": {
        "requirements.csv": "A table",
        "regulation.md": "Its regulation",
        "extraction.json": "With chunks",
    },
    "Summaries": {"summaries.csv": "A table", "summary.json": "One summary"},
    "Answers": {"answers.csv": "A table", "answer.json": "One answer"},
    "Norms": {"assessment.json": "A norm and a case"},
    "For the command line": {"labelled.csv": "Labelled claims", "settings.yaml": "Settings"},
}


def offer_templates() -> None:
    st.subheader("Templates", anchor=False)
    st.caption("Small invented examples. Put your own content in, or upload one as it is to try.")
    for column, (kind, templates) in zip(st.columns(len(OFFERED)), OFFERED.items(), strict=True):
        column.markdown(f"**{kind}**")
        for name, words in templates.items():
            # Without the mark, Excel reads a CSV file's accents in the system's code page.
            encoding = "utf-8-sig" if name.endswith(".csv") else "utf-8"
            column.download_button(
                f"{words} ({name.rpartition('.')[2].upper()})",
                (TEMPLATES / name).read_text("utf-8").encode(encoding),
                name,
                key=f"template {name}",
                on_click="ignore",
                type="tertiary",
                icon=":material/download:",
            )
