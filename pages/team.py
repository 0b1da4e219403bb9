import streamlit as st

from secondread.server.lifespan import server
from secondread.ui import team
from secondread.ui.audit import show_audit
from secondread.ui.desk.bulk import show_outcome

db = server().db
st.title("Team", anchor=False)
show_outcome(db)
progress, bulk, audit, tokens = st.tabs(
    ["Progress", "Bulk verdicts", "Audit trail", "API tokens"], key="tab", bind="query-params"
)
with progress:
    team.show_second_opinions(db)
    team.show_progress(db, server().leases)
with bulk:
    team.show_bulk_actions(db)
with audit:
    if audit.open:
        show_audit(db)
with tokens:
    team.show_tokens(db, needed=server().sign_in is not None)
