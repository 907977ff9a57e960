"""Pages in a real Chromium. Without it, Playwright or the npm packages, those tests are skipped."""

import os
import shutil

import pytest
from web_support import NODE_MODULES, Visitor, serve_runtime

QUIET = ["--no-sandbox", "--disable-gpu", "--disable-background-networking", "--disable-sync"]
QUIET += ["--disable-component-update", "--no-first-run"]
QUIET += ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


@pytest.fixture(scope="session")
def chromium():
    """Playwright's launcher, and the options to give it."""
    lack = pytest.fail if os.environ.get("CI") else pytest.skip
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        program = None
    if not program or not NODE_MODULES.is_dir():
        lack("driving the page needs Chromium, Playwright and `npm install`; .ci/run gets them")
    with sync_playwright() as playwright:
        yield playwright.chromium, {"executable_path": program, "args": QUIET}


@pytest.fixture(scope="session")
def browser(chromium):
    launcher, options = chromium
    with launcher.launch(**options) as launched:
        yield launched


@pytest.fixture
def phone(browser):
    """A browser with nothing stored, 360 pixels wide."""
    with browser.new_context(viewport={"width": 360, "height": 700}) as context:
        yield serve_runtime(context)


@pytest.fixture
def visit(phone):
    """Opens a file in a new tab, and waits until it can answer."""
    return lambda file: Visitor(phone, file).ready()


@pytest.fixture
def another_phone(browser):
    with browser.new_context(viewport={"width": 360, "height": 700}) as context:
        yield serve_runtime(context)
