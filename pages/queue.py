from functools import partial

import streamlit as st

from secondread import wording
from secondread.server.lifespan import server
from secondread.store.reports.runs import list_runs
from secondread.store.reviews.queue import ItemFilter, count_items, find_items, left_to_others
from secondread.ui.desk.bulk import bulk_buttons, offer_undo, show_outcome
from secondread.ui.desk.open_items import still_open
from secondread.ui.frame import button_to, nothing_stored
from secondread.ui.identity import current_person
from secondread.ui.widgets import markup, tables
from secondread.ui.widgets.filters import item_filters
from secondread.ui.widgets.paging import paged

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
offer_undo(db)
if total := count_items(db, wanted):
    with st.container(horizontal=True):
        button_to("review", f"Review {wording.counted(total, 'item')}", **query)
        bulk_buttons(db, wanted, total)
    paged(partial(find_items, db, wanted), partial(tables.items_table, db, **query), lambda item: item.key)
else:
    me = current_person()
    left, opinions = left_to_others(db, wanted, me.name), count_items(db, wanted, me.name)
    if words := still_open(left):
        markup.notice("plain", words)
    elif st.query_params and not opinions:
        markup.notice("plain", "No item matches these filters.")
    elif not opinions and (deferred := count_items(db, ItemFilter(state="deferred"))):
        markup.notice("plain", f"Still open: {wording.counted(deferred, 'deferred item')}.")
        button_to("review", "Review the deferred", state="deferred")
    elif not opinions:
        markup.notice("passed", "Nothing waits for review. Finished items are under State.")
    with st.container(horizontal=True):
        if opinions:
            button_to("review", f"Give {wording.counted(opinions, 'second opinion')}", **query)
        if left.disputed and me.leads:
            disputes = wording.counted(left.disputed, "disagreement")
            query["state"] = "disputed"
            button_to("review", f"Settle {disputes}", **query)
        if st.query_params:
            st.button("Clear the filters", on_click=st.query_params.clear)
