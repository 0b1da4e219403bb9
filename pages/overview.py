from secondread.server import server
from secondread.ui.insights.overview import show_overview

show_overview(server().db)
