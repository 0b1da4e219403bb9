import pytest
from playwright.sync_api import expect, sync_playwright

from tests.serving import chromium_path, launch_chromium

expect.set_options(timeout=25_000)


@pytest.fixture(scope="package")
def browser():
    if not chromium_path():
        pytest.skip("no Chromium or Chrome on PATH; install one, or name it in SECONDREAD_CHROMIUM")
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def context(browser):
    context = browser.new_context(viewport={"width": 1366, "height": 768})
    context.set_default_timeout(60_000)
    errors = []
    context.on("weberror", lambda error: errors.append(error.error))
    yield context
    context.close()
    assert not errors


@pytest.fixture
def page(context):
    return context.new_page()
