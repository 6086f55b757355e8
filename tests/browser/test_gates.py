"""The gates view, as it is laid out and as it follows the pointer."""

import pytest
from playwright.sync_api import expect

from tests.browser.screen import INSPECTOR, arc, choose, enter, settle

# Boxes that scroll, and texts of the table that are cut short or lie on one another.
FAULTS = """(root) => {
  const faults = [];
  const boxes = ".graph, .cell, .rows, .scroll, .about, .reads b, .caption > *, .head button";
  for (const each of root.querySelectorAll(boxes)) {
    const overflows = each.scrollWidth > each.clientWidth + 1 || each.scrollHeight > each.clientHeight + 2;
    if (overflows) faults.push(each.outerHTML.slice(0, 80));
  }
  const walker = document.createTreeWalker(root.querySelector(".table"), NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) {
    const range = new Range();
    range.selectNode(walker.currentNode);
    const { left, right, top, height } = range.getBoundingClientRect();
    if (right > left) texts.push({ text: walker.currentNode.data, left, right, middle: top + height / 2 });
  }
  texts.forEach((one, index) => {
    const inLine = texts.slice(index + 1).filter((each) => Math.abs(each.middle - one.middle) < 8);
    const other = inLine.find((each) => each.left < one.right - 1 && one.left < each.right - 1);
    if (other) faults.push(`${one.text} lies on ${other.text}`);
  });
  return faults;
}"""


@pytest.mark.parametrize(("dark", "model"), [(False, "cnet-bilstm"), (True, "cnet-gru-average")])
def test_nothing_scrolls_or_overlaps_in_the_smallest_window(open_page, dark, model):
    page = open_page(dark=dark)
    settle(page)
    assert page.locator(INSPECTOR).evaluate(FAULTS) == []
    choose(page, "Model", model)
    assert page.locator(INSPECTOR).evaluate(FAULTS) == []


def test_the_story_follows_a_drag_and_the_overview_leads_to_a_step(page):
    expect(page.locator(".pooled .reads b")).to_have_text("chinese")
    box = arc(page, "italian").bounding_box()
    page.mouse.move(box["x"] + 30, box["y"] + 10)
    page.mouse.down()
    page.mouse.move(box["x"] + 220, box["y"] + 10, steps=3)
    expect(page.locator(".pooled .reads b")).to_have_text("italian")
    expect(page.locator(".told")).to_contain_text("“italian” opens the update gate on the food units")
    expect(page.locator(".under")).to_contain_text("→ italian")
    page.mouse.up()

    enter(page, "Type the user's utterance", f"(thai .6 | tie .4) {'well ' * 27} north")
    expect(page.locator(".cell h2")).to_have_text("Step 1")
    page.locator(".overview rect").last.click()
    expect(page.locator(".cell h2")).to_have_text("Step 29")
    expect(arc(page, "north")).to_be_in_viewport()
