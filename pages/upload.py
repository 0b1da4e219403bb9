import streamlit as st

from evaluators.errors import InputError
from secondread import wording
from secondread.server.lifespan import server
from secondread.ui.upload.form import (
    ask_destination,
    ask_files,
    choose_way,
    forget_files,
    offer_mapping,
    recognise,
    show_recognised,
)
from secondread.ui.upload.judge_choice import choose_judge
from secondread.ui.upload.pairing import offer_pairing
from secondread.ui.upload.paste import paste_and_check
from secondread.ui.upload.progress import show_recent, show_upload
from secondread.ui.upload.templates import offer_templates

st.title("Upload", anchor=False)
if job_id := st.query_params.get("job"):
    st.button(
        "Upload other files", on_click=st.query_params.clear, type="tertiary", icon=":material/arrow_back:"
    )
    show_upload(server().db, job_id)
    st.stop()

if choose_way() == "paste":
    paste_and_check(server().db, server().config)
    st.stop()

uploads = ask_files()
if not uploads:
    st.caption("Files that belong together, such as the step files of one decision, are paired for you.")
    show_recent(server().db)
    offer_templates()
    st.stop()

upload = recognise(uploads)
show_recognised(upload)
offer_mapping(upload)
offer_pairing(upload.documents, upload.first, upload.paired)
if upload.inputs or upload.has_more:
    destination = ask_destination(server().db, "Upload", upload)
    judging = choose_judge(server().config)
    what = "all" if upload.has_more else wording.counted(len(upload.inputs), "input")
    asked = st.button(
        f"Evaluate {what}", type="primary", disabled=not judging or isinstance(destination, InputError)
    )
    if asked and judging and not isinstance(destination, InputError):
        st.query_params["job"] = upload.start(destination, *judging).id
        forget_files()
        st.rerun()
else:
    offer_templates()
