"""Several visitors on one server."""

import asyncio
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from tests.benchmarks.audience import audience, starting_session, wrong_addresses
from tests.browser.screen import enter, settle


def test_visitors_who_edit_at_once_see_only_their_own_edits(server):
    session = starting_session(dstc2=False)
    visits = audience(server, session, Namespace(visitors=3, seconds=0.4, interval=0.1, costly=False))
    with ThreadPoolExecutor() as thread:  # Playwright holds this thread's event loop.
        (first, *others), _ = thread.submit(asyncio.run, visits).result()
    assert [(each.errors, wrong_addresses(each)) for each in (first, *others)] == [([], 0)] * 3
    first.queries = others[0].queries
    assert wrong_addresses(first) == 4


def test_a_typed_path_reads_no_file(page, tmp_path):
    private = tmp_path / "private.txt"
    private.write_text("user: confidential\n")
    enter(page, "Utterance", str(private))
    expect(page.locator(".turns")).to_contain_text(str(private)[:20])
    page.get_by_test_id("stPopoverButton").filter(has_text="Open").click()
    page.get_by_role("tab", name="Paste").click()
    page.get_by_label("Text in any of the formats").fill(str(private))
    page.get_by_role("button", name="Read the text").click()
    expect(page.get_by_text("fits no format").first).to_be_visible()
    settle(page)
    expect(page.get_by_text("confidential")).to_have_count(0)
