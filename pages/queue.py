from functools import partial

import streamlit as st

from secondread import wording
from secondread.server import server
from secondread.store.queue import count_items, find_items
from secondread.store.runs import list_runs
from secondread.ui import markup, tables
from secondread.ui.bulk import bulk_buttons, show_outcome
from secondread.ui.filters import item_filters
from secondread.ui.frame import button_to, nothing_stored
from secondread.ui.identity import current_person
from secondread.ui.paging import paged

db = server().db
st.title("Queue", anchor=False)
if not list_runs(db):
    nothing_stored()
    st.stop()

wanted = item_filters(db)
query = wanted.model_dump(exclude_none=True)
if wanted.report:
    markup.text(markup.joined("Only the items of one report", markup.link("show all", markup.url("queue"))))
show_outcome(db)
if total := count_items(db, wanted):
    with st.container(horizontal=True):
        button_to("review", f"Review {wording.counted(total, 'item')}", **query)
        bulk_buttons(db, wanted, total)
    paged(partial(find_items, db, wanted), partial(tables.items_table, **query), lambda item: item.key)
elif st.query_params:
    markup.notice("plain", "No item matches these filters.")
    st.button("Clear the filters", on_click=st.query_params.clear)
elif count_items(db, wanted, current_person().name):
    button_to("review", "Give the second opinions that are awaited")
else:
    markup.notice("passed", "Nothing waits for review. Deferred and finished items are under State.")
