"""A costly dialog: a private server shows progress and can be stopped, and a shared one refuses it."""

from playwright.sync_api import expect

from demo.workspace.resources import examples
from tests.benchmarks import costly_inputs as inputs
from tests.browser import screen
from tracker import parse

# The dialog's name says for how many seconds `slow_model` works on it.
TURNS = parse("thai food").turns


def test_long_work_shows_its_progress_and_can_be_stopped(page):
    stop = page.get_by_role("button", name="Stop", exact=True)
    expect(stop).to_be_hidden()
    before = screen.shown_beliefs(page)
    inputs.drop(page, inputs.dialog_file("costly 600", TURNS))
    expect(page.get_by_text("Tracking…")).to_be_visible()
    stop.click()
    page.get_by_role("button", name="Show the first example").click()
    assert screen.shown_beliefs(page) == before
    expect(stop).to_be_hidden()


def test_a_link_that_takes_seconds_to_track_opens(open_page):
    assert inputs.outcome(open_page(inputs.query("costly 6", TURNS))) == "shown"


def test_a_costly_link_can_be_stopped_and_left(open_page):
    page = open_page(inputs.query("costly 600", TURNS))
    expect(page.get_by_text("Tracking…")).to_be_visible()
    page.get_by_role("button", name="Stop", exact=True).click()
    leave = page.get_by_role("button", name="Show the first example")
    page.wait_for_timeout(4000)  # Longer than a tab waits before it greets the server again.
    leave.click()
    assert screen.shown_beliefs(page)
    picker = page.get_by_role("combobox", name="Dialog", exact=True)
    expect(picker).to_have_value(f"Example: {examples()[0].id}")


def test_a_shared_server_refuses_a_costly_link_and_still_works(open_page, server):
    page = open_page(f"{inputs.as_stranger(server.url)}/{inputs.query('costly', inputs.LONG_ACTS)}")
    assert inputs.outcome(page) == "refused"
    assert screen.shown_beliefs(page)
