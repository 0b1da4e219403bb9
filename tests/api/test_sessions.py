from datetime import timedelta

import pytest

from secondread.review.people import ForbiddenError, Person
from secondread.server import sessions
from secondread.server.provider import issued_by
from secondread.server.sessions import Sessions
from secondread.server.signin import SignIn
from tests.keeping.filled import contents
from tests.signing_in import AUTH, LEAD


def sign_in(**changes):
    return SignIn(**AUTH | {"url": "http://127.0.0.1:1", "provider": "http://127.0.0.1:2"} | changes)


def person_of(db, cookie, **changes):
    restarted = Sessions(db, sign_in(**changes))
    return restarted.person(restarted.key_of(cookie))


def test_a_session_outlasts_a_restart_and_so_does_its_end(db):
    running = Sessions(db, sign_in())
    laptop, phone = running.begin(LEAD, "id"), running.begin(LEAD, "id")
    running.end(running.key_of(laptop))
    assert running.person(running.key_of(laptop)) is None
    assert (person_of(db, laptop), person_of(db, phone).name) == (None, LEAD)
    assert phone not in str(contents(db))


def test_a_session_ends_with_its_time_its_listing_or_what_it_was_trusted_by(db, monkeypatch):
    cookie = Sessions(db, sign_in()).begin(LEAD, "id")
    assert person_of(db, cookie, leads=["other"], reviewers=[LEAD]).role == "reviewer"
    assert person_of(db, cookie, leads=["other"]) is None
    assert person_of(db, cookie, require_verified_email=True) is None
    monkeypatch.setenv("SECONDREAD_COOKIE_SECRET", "another")
    assert person_of(db, cookie) is None
    monkeypatch.setattr(sessions, "LIFETIME", timedelta(0))
    assert person_of(db, Sessions(db, sign_in()).begin(LEAD, "id")) is None


@pytest.mark.parametrize(
    ("verified", "required", "enters"),
    [
        *((True, True, True), ("true", True, True), (None, False, True)),
        *((None, True, False), (False, False, False), ("false", False, False)),
    ],
)
def test_an_unconfirmed_address_stays_out(verified, required, enters):
    settings, claims = sign_in(require_verified_email=required), {"email": LEAD, "email_verified": verified}
    if enters:
        assert settings.admit(claims) == LEAD
    else:
        with pytest.raises(ForbiddenError, match="has not confirmed"):
            settings.admit(claims)


def test_with_oid_an_address_proves_nothing_and_people_keep_their_names():
    entra = sign_in(claim="oid", leads=["AB-12"], reviewers=["cd-34"], names={"AB-12": LEAD})
    assert entra.person(entra.admit({"oid": "ab-12"})) == Person(name=LEAD, role="lead", verified=True)
    assert entra.everyone() == ["cd-34", LEAD]
    with pytest.raises(ForbiddenError, match="ef-56 has no access"):
        entra.admit({"oid": "ef-56", "email": LEAD})
    with pytest.raises(ForbiddenError, match="didn't give your oid"):
        entra.admit({"email": LEAD})


def test_only_a_claim_that_can_be_changed_is_warned_of():
    assert all("`claim: oid`" in sign_in(claim=claim).warning() for claim in ("email", "upn"))
    assert sign_in(claim="preferred_username", require_verified_email=True).warning()
    assert sign_in(claim="oid").warning() is sign_in(require_verified_email=True).warning() is None


def test_a_token_must_be_the_providers_or_its_own_tenants():
    one, several = "https://login.example/a", "https://login.example/{tenantid}"
    assert issued_by(one, {"iss": one}) and issued_by(several, {"iss": one, "tid": "a"})
    assert not issued_by(one, {"iss": "https://login.example/b", "tid": "b"})
    assert not issued_by(several, {"iss": one, "tid": "b"})
