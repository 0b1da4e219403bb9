from secondread.ui.desk.screen import review_screen
from secondread.ui.frame import number_in_url
from secondread.ui.widgets.filters import item_filter_in_url

review_screen(item_filter_in_url(), number_in_url("item"))
