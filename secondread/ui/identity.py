"""Who is using the pages: the signed-in person or, without sign-in, whoever the typed name says."""

import os
from urllib.parse import quote, unquote

import streamlit as st
from markupsafe import Markup

from secondread.review.people import Person
from secondread.server.lifespan import server
from secondread.server.sessions import Sessions
from secondread.ui import STATIC

_COOKIE = "secondread_name"
_SIGN_OUT = Markup(
    '<form class="sign-out" method="post" action="/auth/logout"><button>Sign out</button></form>'
)


def current_person() -> Person:
    person: Person = st.session_state.person
    return person


def identify() -> None:
    """Identify the user and show their name."""
    sessions = server().sessions
    st.session_state.person = _signed_in(sessions) if sessions else _typed_name()


def _signed_in(sessions: Sessions) -> Person:
    person = sessions.person(str(st.user.get("session")))
    if person is None:  # The guard let this run begin, and the session has ended since.
        st.stop()
    with st.container(key="identity"):
        with st.popover(_plain(person.name), type="tertiary", icon=":material/person:"):
            st.text(f"Signed in as a {person.role}.")
            st.html(_SIGN_OUT)
        script = Markup((STATIC / "session.js").read_text(encoding="utf-8"))
        watch = Markup('<span data-signed-in="{}"></span><script>{}</script>').format(person.name, script)
        st.html(watch, unsafe_allow_javascript=True)
    return person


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


def _plain(name: str) -> str:
    """Wrap a name in a code span, the only place where a button's label isn't read as Markdown."""
    return "`" + name[:40].replace("`", "'") + "`"
