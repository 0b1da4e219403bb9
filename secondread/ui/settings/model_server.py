"""The Settings page's section in which a lead sets up and tests the llm judge's server."""

from urllib.parse import urlsplit

import streamlit as st

from evaluators.errors import InputError, validated
from evaluators.judges.trial import STATEMENT_COUNT
from secondread import wording
from secondread.settings.model_server import ModelServerSettings, ServerSetup
from secondread.settings.providers import OWN_KEY, PROVIDERS, Provider, provider_at
from secondread.ui.identity import current_person
from secondread.ui.settings.trial import show_trial
from secondread.ui.widgets import markup

_FORMATS = {"json_schema": "A JSON schema", "json_object": "Any JSON", "none": "Not enforced"}


def show_model_server(settings: ModelServerSettings) -> None:
    markup.text(_standing(settings))
    form, outcome = st.columns(2, gap="large")
    try:
        with form:
            setup = _ask_setup(settings)
            _say_where(settings.destination(setup))
            with st.container(horizontal=True):
                test, save = st.button("Test"), st.button("Save", type="primary")
                remove = settings.saved is not None and st.button("Remove this set-up", type="tertiary")
        if save or remove:
            settings.save(current_person(), setup if save else None)
            st.toast("The set-up is saved." if save else "The set-up is removed.")
            st.rerun()
        with outcome:
            _test(settings, setup, test)
    except InputError as error:
        with outcome:
            markup.notice("failed", error)


def _standing(settings: ModelServerSettings) -> str:
    current, saved = settings.current, settings.saved
    if not (current and current.model):
        return "The llm judge asks a language model on a server of your choice. None is set up yet."
    origin = (
        f"Saved by {saved.changed_by} on {wording.day(saved.changed_at)}."
        if saved
        else "That comes from the configuration, and what you save here takes its place."
    )
    return f"The llm judge asks {current.model} at {current.base_url}. {origin}"


def _ask_setup(settings: ModelServerSettings) -> ServerSetup:
    current, names = settings.current, list(PROVIDERS)
    in_use = provider_at(current.base_url) if current else None
    first = names.index(in_use.name) if in_use else 0
    provider = PROVIDERS[st.radio("Kind of server", names, first, horizontal=True)]
    start = current if current and provider is in_use else _preset(provider)
    # Each kind has fields of its own, so that choosing another one fills in its usual values.
    key = f"{provider.name} {start!r} "
    values = {
        "base_url": st.text_input("Address", start.base_url, key=key + "url", placeholder=provider.example)
    }
    left, right = st.columns(2)
    values["model"] = left.text_input(
        "Deployment" if provider.name == "Azure" else "Model", start.model, key=key + "model"
    )
    values["key_variable"] = right.text_input(
        "Variable that holds the key",
        start.key_variable,
        key=key + "variable",
        placeholder=f"Such as {OWN_KEY}",
        help="The name of an environment variable on the machine that runs Second Read, never the key "
        "itself. Leave it empty for a server that needs no key.",
    )
    with st.expander("Prices and limits"):
        return validated(ServerSetup, values | _ask_details(start, key))


def _preset(provider: Provider) -> ServerSetup:
    return ServerSetup(
        base_url=provider.address,
        model="",
        key_variable=provider.key_variable,
        context_tokens=provider.context_tokens,
        concurrency=provider.concurrency,
    )


def _ask_details(start: ServerSetup, key: str) -> dict[str, object]:
    left, right = st.columns(2)
    known = start.prices or {}
    prices = {
        kind: column.number_input(
            f"Price of a million tokens {way}", 0.0, value=known.get(kind), format="%g", key=key + kind
        )
        for column, kind, way in ((left, "prompt", "sent"), (right, "completion", "received"))
    }
    given = {kind: price for kind, price in prices.items() if price is not None}
    if len(given) == 1:
        markup.text(markup.muted("The cost can be worked out only with both prices."))
    context_help = "The most for a request and its answers. Keep it within the server's context length."
    formats = list(_FORMATS)
    return {
        "prices": known | given if len(given) == 2 else None,
        "context_tokens": left.number_input(
            "Tokens in a request", 1500, value=start.context_tokens, key=key + "context", help=context_help
        ),
        "concurrency": right.number_input("Requests at once", 1, 512, start.concurrency, key=key + "at once"),
        "response_format": left.selectbox(
            "Form of the answers",
            formats,
            formats.index(start.response_format),
            _FORMATS.__getitem__,
            key=key + "format",
        ),
        "reasoning_effort": right.text_input(
            "Reasoning effort", start.reasoning_effort or "", 20, key + "effort", placeholder="Such as low"
        ).strip()
        or None,
    }


def _say_where(address: str | None) -> None:
    if address is None:
        return
    parts = urlsplit(address)
    here = parts.hostname in ("127.0.0.1", "localhost", "::1")
    where = "That is this machine." if here else "They leave this machine"
    if not here:
        where += "." if parts.scheme == "https" else ", unencrypted, and so does the key."
    markup.notice(
        "plain" if here else "flagged",
        f"Whenever the llm judge is chosen, passages of your documents are sent to {address}. {where}",
    )


def _test(settings: ModelServerSettings, setup: ServerSetup, pressed: bool) -> None:
    if pressed:
        with st.spinner("Waiting for the model", show_time=True):
            st.session_state.trial = (setup, settings.test(current_person(), setup))
    tested, trial = st.session_state.get("trial", (None, None))
    if trial and tested == setup:
        show_trial(trial)
    else:
        markup.text(
            markup.muted(
                f"Test sends {STATEMENT_COUNT} invented statements, and none of your documents. "
                "It shows how many the model got right, how long that took and what it cost."
            )
        )
