from secondread.server.lifespan import server
from secondread.ui.insights.trends import show_trends

show_trends(server().db)
