from secondread.server.lifespan import server
from secondread.ui.insights.compare import show_compare

show_compare(server().db)
