from secondread.server.lifespan import server
from secondread.ui.insights.overview import show_overview

show_overview(server().db)
