"""The gates view, as it is laid out and as it follows the pointer."""

import pytest
from playwright.sync_api import expect

from tests.browser.screen import INSPECTOR, arc, choose, enter, settle

# Boxes that scroll, and texts of the table that are cut short or lie on one another.
FAULTS = """(root) => {
  const faults = [];
  const boxes = ".cell, .table, .reading.held .value, .caption";
  for (const each of root.querySelectorAll(boxes)) {
    const overflows = each.scrollWidth > each.clientWidth + 1 || each.scrollHeight > each.clientHeight + 2;
    if (overflows && each.checkVisibility()) faults.push(each.outerHTML.slice(0, 80));
  }
  const walker = document.createTreeWalker(root.querySelector(".table"), NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) {
    const range = new Range();
    range.selectNode(walker.currentNode);
    const { left, right: end, top, height } = range.getBoundingClientRect();
    const box = walker.currentNode.parentElement;
    const isCut = getComputedStyle(box).textOverflow === "ellipsis";
    const right = isCut ? Math.min(end, box.getBoundingClientRect().right) : end;
    if (right > left && box.checkVisibility({ visibilityProperty: true }))
      texts.push({ text: walker.currentNode.data, left, right, middle: top + height / 2 });
  }
  texts.forEach((one, index) => {
    const inLine = texts.slice(index + 1).filter((each) => Math.abs(each.middle - one.middle) < 8);
    const other = inLine.find((each) => each.left < one.right - 1 && one.left < each.right - 1);
    if (other) faults.push(`${one.text} lies on ${other.text}`);
  });
  return faults;
}"""


@pytest.mark.parametrize(
    ("size", "model"),
    [((1280, 720), "cnet-bilstm"), ((1280, 720), "cnet-gru-average"), ((1024, 768), "cnet-lstm")],
)
def test_nothing_scrolls_or_overlaps_in_the_smallest_windows(open_page, size, model):
    page = open_page(size=size)
    settle(page)
    assert page.locator(INSPECTOR).evaluate(FAULTS) == []
    choose(page, "Model", model)
    assert page.locator(INSPECTOR).evaluate(FAULTS) == []


def test_the_story_follows_a_drag_and_the_overview_leads_to_a_step(page):
    expect(page.locator(".pooled .reading .value")).to_have_text("chinese")
    box = arc(page, "italian").bounding_box()
    page.mouse.move(box["x"] + 30, box["y"] + 10)
    page.mouse.down()
    page.mouse.move(box["x"] + 220, box["y"] + 10, steps=3)
    expect(page.locator(".pooled .reading .value")).to_have_text("italian")
    expect(page.locator(".story")).to_contain_text("“italian” opens the update gate on the food units")
    expect(page.locator(".steps")).to_contain_text("→ italian")
    page.mouse.up()

    enter(page, "Utterance", f"(thai .6 | tie .4) {'well ' * 27} north")
    expect(page.locator(".cell h2")).to_have_text("Step 1")
    page.locator(".overview .place").last.click()
    expect(page.locator(".cell h2")).to_have_text("Step 29")
    expect(arc(page, "north")).to_be_in_viewport()
