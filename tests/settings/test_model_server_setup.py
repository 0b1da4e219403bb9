"""What a lead may set up, and what then holds."""

import json

import pytest

from evaluators import InputError
from evaluators.judges import make_judge
from evaluators.judges.trial import try_judge
from secondread.review.people import ForbiddenError, Person
from secondread.settings.model_server import ModelServerSettings, ServerSetup
from secondread.settings.providers import may_send_key
from secondread.store.audit.trail import latest_entries
from secondread.store.audit.verification import verify
from tests.model_server import ModelServer, Reply, Status, answer

LEAD, REVIEWER = Person(name="lead"), Person(name="first", role="reviewer")


@pytest.fixture
def model():
    with ModelServer() as running:
        yield running


def at(model, /, **fields):
    return ServerSetup(**{"base_url": model.url, "model": "scripted"} | fields)


def test_a_saved_set_up_is_used_from_then_on_but_chooses_no_judge(db, model):
    config = {}
    ModelServerSettings(db, config).save(LEAD, at(model, context_tokens=4096))
    ModelServerSettings(db, restarted := {})
    assert restarted == config
    judge = make_judge("llm", restarted)
    assert (judge.destination, judge.settings["context_tokens"]) == (model.url, 4096)
    assert (make_judge(None, restarted).name, model.requests) == ("rules", [])


def test_each_change_is_in_the_audit_trail_and_removing_brings_back_the_configuration(db, model):
    file = {"model": "from the file", "base_url": f"{model.url}/other", "temperature": 0, "retries": 5}
    settings = ModelServerSettings(db, config := {"judge": file})
    settings.save(LEAD, at(model))
    settings.save(LEAD, at(model))
    assert ("temperature" in config["judge"], config["judge"]["retries"]) == (False, 5)
    settings.save(LEAD, None)
    assert (config["judge"], settings.current.model) == (file, "from the file")
    removed, changed = latest_entries(db, 9)
    assert (changed.actor, changed.action, removed.action) == ("lead", "change settings", "remove settings")
    assert json.loads(changed.details)["values"]["base_url"] == model.url
    assert verify(db, None).problem is None


def test_only_a_lead_can_save_or_test(db, model):
    settings = ModelServerSettings(db, {})
    for action in (settings.save, settings.test):
        with pytest.raises(ForbiddenError):
            action(REVIEWER, at(model))
    assert (settings.saved, model.requests) == (None, [])


@pytest.mark.parametrize(
    "variable",
    ["SECONDREAD_COOKIE_SECRET", "DB_PASSWORD", "OPENAI_API_KEY", "SECONDREAD_KEYRING", "sk-private"],
)
def test_no_other_secret_can_be_sent_to_an_address_of_the_leads_choice(db, model, monkeypatch, variable):
    monkeypatch.setenv(variable, "private")
    settings = ModelServerSettings(db, {})
    for action in (settings.save, settings.test):
        with pytest.raises(InputError, match="SECONDREAD_KEY_") as refusal:
            action(LEAD, at(model, key_variable=variable))
        assert variable not in str(refusal.value)
    assert (latest_entries(db, 9), model.requests) == ([], [])


@pytest.mark.parametrize(
    ("variable", "address", "allowed"),
    [
        ("OPENAI_API_KEY", "https://api.openai.com/v1", True),
        ("OPENAI_API_KEY", "http://api.openai.com/v1", False),
        ("OPENAI_API_KEY", "https://api.openai.com.firm.example/v1", False),
        ("OPENAI_API_KEY", "https://firm.example/api.openai.com", False),
        ("OPENAI_API_KEY", "https://invented.openai.azure.com/openai/v1", False),
        ("AZURE_OPENAI_API_KEY", "https://invented.openai.azure.com/openai/v1", True),
    ],
)
def test_a_providers_key_is_allowed_only_with_its_own_hosts(variable, address, allowed):
    assert may_send_key(variable, address) == allowed


def test_a_key_that_was_named_for_leads_is_sent_and_not_stored(db, model, monkeypatch):
    monkeypatch.setenv("SECONDREAD_KEY_FIRM", "private")
    settings, setup = ModelServerSettings(db, {}), at(model, key_variable="SECONDREAD_KEY_FIRM")
    settings.save(LEAD, setup)
    settings.test(LEAD, setup)
    assert model.requests[0].headers["authorization"] == "Bearer private"
    assert "private" not in str([settings.saved, latest_entries(db, 9)])


@pytest.mark.parametrize("in_file", [True, False])
def test_the_configured_server_keeps_its_secrets_for_as_long_as_it_is_configured(
    db, model, monkeypatch, in_file
):
    monkeypatch.setenv("OPENAI_API_KEY", "private")
    address = f"{model.url}?code=hush"
    monkeypatch.setenv("OPENAI_BASE_URL", "" if in_file else address)
    settings = ModelServerSettings(db, config := {"judge": {"base_url": address if in_file else None}})
    assert "hush" not in str(settings.current)
    settings.save(LEAD, settings.current.model_copy(update={"model": "another"}))
    try_judge(make_judge("llm", {"judge": config["judge"] | {"cache": False}}))

    monkeypatch.delenv("OPENAI_BASE_URL")
    ModelServerSettings(db, config := {"judge": {"cache": False}})
    try_judge(make_judge("llm", config))
    sent = [("hush" in request.path, request.headers["authorization"]) for request in model.requests]
    assert sent == [(True, "Bearer private"), (False, "Bearer none")]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"base_url": ""}, "The address should be like"),
        ({"base_url": "127.0.0.1:1"}, "The address should be like"),
        ({"base_url": "http://ann:private@127.0.0.1:1/v1"}, "can't hold a password"),
        ({"base_url": "http://127.0.0.1:1/v1?key=private"}, "can't hold a password"),
        ({"model": " "}, "Name the model"),
        ({"key_variable": "SECONDREAD_KEY_UNSET"}, "SECONDREAD_KEY_UNSET is not set"),
        ({"context_tokens": 5}, "context_tokens"),
    ],
)
def test_an_unusable_set_up_is_not_saved(db, model, fields, message):
    settings = ModelServerSettings(db, {})
    with pytest.raises(InputError, match=message) as refusal:
        settings.save(LEAD, at(model, **fields))
    assert ("private" in str(refusal.value), settings.saved) == (False, None)


def test_the_test_counts_right_answers_and_the_cost_and_never_uses_the_cache(db, model):
    def agreeing(request):
        answers = {claim["id"]: answer(quotes=claim["passages"][:1]) for claim in request.claims}
        return Reply(answers, prompt_tokens=900, completion_tokens=300)

    model.respond = agreeing
    settings, setup = ModelServerSettings(db, {}), at(model, prices={"prompt": 2, "completion": 10})
    trial = settings.test(LEAD, setup)
    # Half of the eight are faithful. The cost is (900 × 2 + 300 × 10) / 1,000,000.
    assert (sum(tried.right for tried in trial.statements), trial.usage.cost) == (4, 0.0048)

    model.respond = Status(401)
    trial = settings.test(LEAD, setup)
    assert ([tried.right for tried in trial.statements], len(trial.failures)) == ([False] * 8, 1)
