// What a viewer would see as wrong with a slide's layout, shadow roots included.
(smallestText) => {
  const within = (root) => [...root.querySelectorAll("*")].flatMap((each) => [each, ...(each.shadowRoot ? within(each.shadowRoot) : [])]);
  const name = (each) => `${each.nodeName}.${each.getAttribute("class")} "${each.textContent.slice(0, 30)}"`;
  const leaves = (box, outer, slack) =>
    box.left < outer.left - slack || box.top < outer.top - slack || box.right > outer.right + slack || box.bottom > outer.bottom + slack;
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const faults = [];
  const page = document.documentElement;
  if (page.scrollWidth > innerWidth || page.scrollHeight > innerHeight) faults.push("the page scrolls");
  for (const each of within(document.body)) {
    if (!each.checkVisibility({ visibilityProperty: true }) || each instanceof SVGElement || each.matches(".unseen")) continue;
    const style = getComputedStyle(each);
    const scrolls = (overflow, content, room) => /auto|scroll/.test(overflow) && content > room + 1;
    // A chat grows past its box by design.
    if (!each.matches(".chat ol") && scrolls(style.overflowY, each.scrollHeight, each.clientHeight) || scrolls(style.overflowX, each.scrollWidth, each.clientWidth)) {
      faults.push(`scrollbar: ${name(each)}`);
    }
    const hasText = [...each.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    const isOnSlide = each.closest(".surface") || (each.closest(".live") && each.matches("p, p *") && !each.closest(".chat"));
    if (hasText && isOnSlide) {
      if (parseFloat(style.fontSize) < smallestText) faults.push(`${style.fontSize} text: ${name(each)}`);
      if (leaves((each.closest("p") ?? each).getBoundingClientRect(), screen, 0)) faults.push(`off screen: ${name(each)}`);
    }
  }
  const talk = document.querySelector(".sheet.current") ?? within(document.querySelector(".st-key-talk")).find((each) => each.matches(".surface"));
  for (const each of talk.querySelectorAll(".slide, .controls, .body, .footer")) {
    if (each.scrollWidth > each.clientWidth + 1 || each.scrollHeight > each.clientHeight + 2) faults.push(`overflow: ${name(each)}`);
  }
  const picture = [...talk.querySelectorAll("figure > svg")].find((each) => each.checkVisibility({ visibilityProperty: true }));
  for (const each of picture?.querySelectorAll("text, image") ?? []) {
    const isCropped = each.ownerSVGElement !== picture;
    if (!isCropped && leaves(each.getBoundingClientRect(), picture.getBoundingClientRect(), innerHeight / 120)) {
      faults.push(`cut off: ${name(each)}`);
    }
  }
  // A text's box is taller than its letters, so only the middle band counts.
  const labels = [...(picture?.querySelectorAll("text") ?? [])].filter((each) => each.ownerSVGElement === picture && each.textContent);
  const bands = labels.map((each) => each.getBoundingClientRect()).map(({ left, right, top, height }) => ({ left, right, top: top + 0.3 * height, bottom: top + 0.75 * height }));
  bands.forEach((one, index) => {
    const other = bands.findIndex((each, at) => at > index && each.left < one.right - 1 && one.left < each.right - 1 && each.top < one.bottom && one.top < each.bottom);
    if (other >= 0) faults.push(`overlap: ${name(labels[index])} and ${name(labels[other])}`);
  });
  return faults;
}
