"""The only page for those who are not signed in. It is plain HTML, so that they never reach Streamlit."""

from urllib.parse import urlencode

from markupsafe import Markup
from starlette.responses import HTMLResponse

from secondread.server.signin import SignIn
from secondread.ui import STATIC


def sign_in_page(sign_in: SignIn, link: str, message: str, status: int) -> HTMLResponse:
    """Show the message, and a button that signs in and then leads to `link`."""
    page, logo, style = (
        Markup((STATIC / name).read_text(encoding="utf-8"))
        for name in ("sign_in.html", "logo.svg", "sign_in.css")
    )
    address = f"{sign_in.origin}/auth/login?{urlencode({'next': link})}"
    filled = page.format(style=style, logo=logo, message=message, address=address)
    return HTMLResponse(filled, status, {"Cache-Control": "no-store"})
