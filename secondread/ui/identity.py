"""Who is using the pages: the signed-in person or, without sign-in, whoever the typed name says."""

import os
from urllib.parse import quote, unquote

import streamlit as st

from secondread.review.people import Person
from secondread.server.lifespan import server

_COOKIE = "secondread_name"
# The provider sends everyone back to the home page, so the browser remembers the link that was asked for.
_REMEMBER_LINK = "<script>sessionStorage.secondreadLink = location.href</script>"
_FOLLOW_LINK = """<script>{
    const link = sessionStorage.secondreadLink;
    delete sessionStorage.secondreadLink;
    if (link && link !== location.href) location.replace(link);
}</script>"""


def current_person() -> Person:
    person: Person = st.session_state.person
    return person


def identify() -> bool:
    """Identify the user and show their name. Return False, with the reason shown, if they may not enter."""
    sign_in = server().sign_in
    if sign_in is None:
        st.session_state.person = _typed_name()
        return True
    person = sign_in.person(st.user.to_dict())
    if person is None:
        _gate(signed_in=bool(st.user.is_logged_in))
        return False
    st.session_state.person = person
    with st.container(key="identity"):
        with st.popover(_plain(person.name), type="tertiary", icon=":material/person:"):
            st.text(f"Signed in as a {person.role}.")
            st.button("Sign out", on_click=st.logout)
        st.html(_FOLLOW_LINK, unsafe_allow_javascript=True)
    return True


def _typed_name() -> Person:
    remembered = unquote(st.context.cookies.get(_COOKIE, "")).strip()
    default = remembered or os.environ.get("USER") or os.environ.get("USERNAME") or "Reviewer"
    name = (st.session_state.get("typed_name", "").strip() or default)[:200]
    with st.container(key="identity"):
        with st.popover(_plain(name), type="tertiary", icon=":material/person:", key="who"):
            st.text_input("Your name", default, 200, key="typed_name")
            st.caption("It is recorded with your verdicts, marked as unverified.")
        # Always: `default` is the cookie as it was when the tab opened, and may since have been replaced.
        cookie = f"{_COOKIE}={quote(name, safe='')}; path=/; max-age=31536000; samesite=strict"
        st.html(f"<script>document.cookie = '{cookie}'</script>", unsafe_allow_javascript=True)
    return Person(name=name)


def _gate(signed_in: bool) -> None:
    st.title("Second Read", anchor=False)
    if signed_in:
        st.text(
            f"{st.user.get('email') or 'This account'} has no access here. Ask a lead to add your address."
        )
        st.button("Sign out", on_click=st.logout)
    else:
        st.text("Sign in to see this page.")
        st.button("Sign in", type="primary", on_click=st.login)
        st.html(_REMEMBER_LINK, unsafe_allow_javascript=True)


def _plain(name: str) -> str:
    """Wrap a name in a code span, the only place where a button's label isn't read as Markdown."""
    return "`" + name[:40].replace("`", "'") + "`"
