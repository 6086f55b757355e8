"""Working a browser that Playwright cannot drive, since it needs patched builds, which Debian lacks."""

import json
import time

TIMEOUT_S = 90
ENTER = "\ue007"

# Like querySelectorAll, but it also looks inside shadow roots.
_ALL = """const all = (selector, root = document) => [...root.querySelectorAll(selector),
  ...[...root.querySelectorAll("*")]
    .flatMap((each) => each.shadowRoot ? all(selector, each.shadowRoot) : [])];"""

# The opacity of a strip's first pixel, which is a unit, and of its last, which is a gap.
STRIP_ENDS = """all('.strip')[0].decode().then(() => {
  const [strip, canvas] = [all('.strip')[0], document.createElement('canvas').getContext('2d')];
  canvas.drawImage(strip, 0, 0, 200, 1);
  return [0, 199].map((x) => canvas.getImageData(x, 0, 1, 1).data[3]);
})"""


class Tab:
    """A subclass speaks its browser's protocol. Its `errors` are the page's uncaught exceptions."""

    def value(self, expression):
        """The expression can call `all(selector)`."""
        script = f"(async () => {{ {_ALL} return JSON.stringify((await ({expression})) ?? null); }})()"
        return json.loads(self._evaluate(script))

    def until(self, expression):
        return polled(lambda: self.value(expression), expression)

    def centre(self, selector):
        element = f"all({json.dumps(selector)})[0]"
        self.until(f"Boolean({element})")
        self.value(f"{element}.scrollIntoView({{ block: 'nearest', inline: 'nearest' }})")
        box = self.value(f"{element}.getBoundingClientRect()")
        return round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)

    def drag(self, selector, *moves):
        """Press on an element, move by each (x, y) in turn, and let go. With no moves, a click."""
        x, y = self.centre(selector)
        actions = [{"type": "pointerMove", "x": x, "y": y}, {"type": "pointerDown", "button": 0}]
        actions += [{"type": "pointerMove", "origin": "pointer", "x": x, "y": y} for x, y in moves]
        actions.append({"type": "pointerUp", "button": 0})
        self._act({"type": "pointer", "id": "pointer", "actions": actions})

    def type(self, keys):
        actions = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self._act({"type": "key", "id": "key", "actions": actions})


def polled(check, what):
    deadline = time.monotonic() + TIMEOUT_S
    while not (result := check()):
        assert time.monotonic() < deadline, f"still waiting for {what}"
        time.sleep(0.1)
    return result
