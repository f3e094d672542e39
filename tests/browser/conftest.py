"""A real server and real Chromium. A script error on any page fails its test."""

import os
import shutil

import pytest
from serving import PATIENCE, Server

QUIET = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]


# Not for the whole session: while Playwright is open, no other test can run an event loop.
@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import Error, sync_playwright

    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("ARCHIE_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        except Error:
            if path or os.environ.get("ARCHIE_REQUIRE_BROWSER") == "1":
                raise
            pytest.skip("browser tests need Chromium: install it, or set ARCHIE_CHROMIUM to it")
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def server(chromium, tmp_path_factory, request):
    """One server for the tests of a file, with its `url` and its `data` folder. It solves roughly,
    unless the file sets `READS_ADVICE`."""
    hasty = not getattr(request.module, "READS_ADVICE", False)
    with Server(tmp_path_factory.mktemp("served"), hasty=hasty) as running:
        yield running


@pytest.fixture
def new_page(chromium, server):
    """Opens a page in a new browser: the host's, unless it is for a `guest`.

    Other options are Playwright's, such as `viewport`.
    """
    from playwright.sync_api import expect

    expect.set_options(timeout=1000 * PATIENCE)
    contexts, errors = [], []

    def open_page(guest=False, server=server, **options):
        # Without a graphics card, animation takes much of the tests' time.
        options.setdefault("reduced_motion", "reduce")
        contexts.append(chromium.new_context(base_url=server.url, **options))
        contexts[-1].set_default_timeout(1000 * PATIENCE)
        contexts[-1].on("weberror", lambda error: errors.append(error.error))
        if not guest:
            contexts[-1].request.get(server.hosts_link)
        return contexts[-1].new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def page(new_page):
    return new_page()
