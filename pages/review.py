from secondread.ui.filters import item_filter_in_url
from secondread.ui.frame import number_in_url
from secondread.ui.review import review_screen

review_screen(item_filter_in_url(), number_in_url("item"))
