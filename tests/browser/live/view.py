"""Reading and working the live view, in whichever host. Playwright's selectors see through shadow roots."""

from contextlib import contextmanager

import pytest

import tracker

DIALOG = tracker.parse(
    "dialog: lunch\n"
    "user: cheap restaurant in the (south .9 | north .1)\n"
    "system: request(food)\n"
    "user: how about (chinese .7 | italian .3) food"
)
BARS = "bars => bars.map(({dataset}) => [dataset.slot, dataset.value, Number(dataset.belief)])"


def place(page):
    """The turn and the step in view."""
    view = page.locator('.live[aria-busy="false"]')
    return int(view.get_attribute("data-turn")), int(view.get_attribute("data-step"))


def after(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    return place(page)


def assert_bars(bars, beliefs):
    assert {slot for slot, _, _ in bars} == {*beliefs.goals, *beliefs.requests}
    for slot, value, belief in bars:
        expected = beliefs.goals[slot][value] if value else beliefs.requests[slot]
        assert belief == pytest.approx(expected, abs=1e-4)


def assert_shows(page, beliefs):
    assert_bars(page.locator(".live .belief").evaluate_all(BARS), beliefs)


def leading(page, slot):
    return page.locator(f'.live .goal .belief[data-slot="{slot}"]').first.get_attribute("data-value")


def arc(page, word):
    return page.locator(f'.live .arc[data-word="{word}"]').first


def enter(page, label, text):
    field = page.get_by_label(label, exact=True)
    field.fill(text)
    field.press("Enter")


def path_from(target, pixels):
    target.evaluate("each => each.scrollIntoView({block: 'center', inline: 'nearest'})")
    box = target.bounding_box()
    x, y = box["x"] + box["width"] / 4, box["y"] + box["height"] / 2
    return [(x + pixels * share / 6, y) for share in range(7)]


@contextmanager
def drag(page, target, pixels):
    """With the mouse. Inside the block, the button is still down."""
    start, *rest = path_from(target, pixels)
    page.mouse.move(*start)
    page.mouse.down()
    for point in rest:
        page.mouse.move(*point)
    yield
    page.mouse.up()


@contextmanager
def swipe(page, target, pixels):
    """With a finger, which the browser may take for scrolling."""
    touch = page.context.new_cdp_session(page)
    for index, (x, y) in enumerate(path_from(target, pixels)):
        kind = "touchMove" if index else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    page.evaluate("new Promise(requestAnimationFrame)")
    yield
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
