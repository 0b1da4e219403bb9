from secondread.server.lifespan import server
from secondread.ui.insights.errors import show_errors

show_errors(server().db)
