from secondread.server.lifespan import server
from secondread.ui.insights.flags import show_flags

show_flags(server().db, server().rules.current)
