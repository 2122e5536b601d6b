"""A real browser, for the tests of the pages that the tools write."""

import os
import shutil

import pytest

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "msedge")


# One for each module, not for the run: while Playwright is open, no other test can start an event loop.
@pytest.fixture(scope="module")
def browser():
    program = os.environ.get("ADVC_BROWSER") or next(filter(None, map(shutil.which, BROWSERS)), None)
    if not program:
        pytest.skip("no Chromium on the PATH; install it, or give its path in ADVC_BROWSER")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=program, args=["--disable-gpu", "--disable-quic"])
        yield launched
        launched.close()


@pytest.fixture
def browse(browser):
    """`browse(path)` opens a file and gives its Playwright page.

    The test fails if a page asks for anything but its own file, opens a dialog or logs an error.
    """
    context, troubles = browser.new_context(offline=True), []

    def opened(path):
        page, address = context.new_page(), path.resolve().as_uri()
        page.on("request", lambda request: request.url.startswith((address, "data:")) or troubles.append(request.url))
        page.on("dialog", lambda dialog: (troubles.append(f"dialog: {dialog.message}"), dialog.dismiss()))
        page.on("pageerror", lambda error: troubles.append(str(error)))
        page.on("console", lambda message: message.type == "error" and troubles.append(message.text))
        page.goto(address)
        return page

    yield opened
    context.close()
    assert not troubles
