import streamlit as st

from secondread import jobs, wording
from secondread.intake import Input
from secondread.server import server
from secondread.ui.judging import choose_judge
from secondread.ui.progress import show_job
from secondread.ui.upload import ask_destination, recognise, show_recognised

st.title("Upload", anchor=False)
if job_id := st.query_params.get("job"):
    st.button(
        "Upload other files", on_click=st.query_params.clear, type="tertiary", icon=":material/arrow_back:"
    )
    show_job(jobs.find_job(job_id))
    st.stop()

uploads = st.file_uploader(
    "Drop your pipeline's output here: its files, or a zip of many folders.", accept_multiple_files=True
)
if not uploads:
    st.caption("Files that belong together, such as the step files of one decision, are paired for you.")
    st.stop()

found = recognise(uploads)
show_recognised(found)
if inputs := [entry for entry in found if isinstance(entry, Input)]:
    destination = ask_destination(server().db, "Upload")
    judging = choose_judge(server().config)
    if (
        st.button(f"Evaluate {wording.counted(len(inputs), 'input')}", type="primary", disabled=not judging)
        and judging
    ):
        job = jobs.Job(len(inputs), destination)
        jobs.start(job, inputs, *judging)
        st.query_params["job"] = job.id
        st.rerun()
