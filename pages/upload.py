import streamlit as st

from secondread import wording
from secondread.server import jobs
from secondread.server.lifespan import server
from secondread.ui.upload.form import ask_destination, choose_way, offer_mapping, recognise, show_recognised
from secondread.ui.upload.judge_choice import choose_judge
from secondread.ui.upload.paste import paste_and_check
from secondread.ui.upload.progress import show_job, show_recent_jobs
from secondread.ui.upload.templates import offer_templates

st.title("Upload", anchor=False)
if job_id := st.query_params.get("job"):
    st.button(
        "Upload other files", on_click=st.query_params.clear, type="tertiary", icon=":material/arrow_back:"
    )
    show_job(jobs.find_job(job_id))
    st.stop()

if choose_way() == "paste":
    paste_and_check(server().db, server().config)
    st.stop()

uploads = st.file_uploader(
    "Drop your pipeline's output here: its files, or a zip of many folders.", accept_multiple_files=True
)
if not uploads:
    st.caption("Files that belong together, such as the step files of one decision, are paired for you.")
    show_recent_jobs()
    offer_templates()
    st.stop()

upload = recognise(uploads)
show_recognised(upload)
offer_mapping(upload)
if upload.inputs or upload.has_more:
    destination = ask_destination(server().db, "Upload")
    judging = choose_judge(server().config)
    what = "all" if upload.has_more else wording.counted(len(upload.inputs), "input")
    if st.button(f"Evaluate {what}", type="primary", disabled=not judging) and judging:
        st.query_params["job"] = upload.start(destination, *judging).id
        st.rerun()
else:
    offer_templates()
