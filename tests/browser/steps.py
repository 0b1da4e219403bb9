"""What a user does, in as many words."""

from urllib.parse import urlencode

from playwright.sync_api import expect


def visit(page, server, path, **query):
    page.goto(f"{server.url}/{path}?{urlencode(query)}")


def showing(page, item):
    """Wait until the item is on screen, and has been for long enough to take a verdict."""
    expect(page.locator("#desk")).to_have_attribute("data-item", str(item["key"]))
    page.bring_to_front()
    page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done, 350)))")


def choose(page, label, option):
    page.get_by_role("combobox", name=label, exact=True).click()
    page.keyboard.press("Control+a")
    page.keyboard.type(option)  # A long list draws only the options in sight.
    page.get_by_role("option", name=option, exact=True).click()


def filter_by(page, label, option):
    """Set one of the queue's folded filters."""
    fold = page.locator("details", has_text="More filters")
    expect(fold).to_have_count(1)
    if fold.get_attribute("open") is None:
        fold.locator("summary").click()
    choose(page, label, option)


def upload(page, server, files):
    visit(page, server, "upload")
    page.locator("input[type=file]").set_input_files(files)


def fill(page, label, text):
    field = page.get_by_label(label, exact=True)
    expect(field).to_have_count(1)  # For a moment, a field that is replaced stands beside its successor.
    field.fill(text)
    page.keyboard.press("Tab")


def verdicts(server, run):
    items = server.items(run=run, state="all", order="position")
    return [[review["verdict"] for review in item["reviews"]] for item in items]


def call_oneself(page, server, name):
    page.context.add_cookies([{"name": "secondread_name", "value": name, "url": server.url}])
