"""Makes the README's pictures from the running app and its first example.

    python -m docs.make_media [--out FOLDER]

It needs the `test` extra and Chromium. Every frame is a screenshot, taken once the model has answered.
"""

import argparse
import io
import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from tests.browser.screen import arc, settle, shown_beliefs
from tests.browser.server import running_app, running_browser

SLOT, WORD, IDLE_WORD = "food", "italian", "change"
SCREEN = {"width": 1280, "height": 720}
SCALE = 1.5
APPROACH_FRAMES, DRAG_FRAMES, DRAG_PX = 6, 22, 165
FRAME_MS, PAUSE_MS = 80, 2400
FLAT_COLOURS = 48
POINTER = [(0, 0), (0, 17), (4.2, 13.2), (7.2, 20), (10, 18.8), (7.1, 12.2), (12.5, 12.2)]


def screenshot(page):
    settle(page)
    return Image.open(io.BytesIO(page.screenshot(animations="disabled"))).convert("RGB")


def with_pointer(screen, x, y):
    """Screenshots leave out the mouse. It is drawn large and shrunk, for smooth edges."""
    large = Image.new("RGBA", (24 * 8, 24 * 8))
    outline = [(8 * (across + 1), 8 * (down + 1)) for across, down in POINTER]
    ImageDraw.Draw(large).polygon(outline, fill="black", outline="white", width=10)
    pointer = large.resize((round(28 * SCALE),) * 2, Image.Resampling.LANCZOS)
    frame = screen.copy()
    frame.paste(pointer, (round(x * SCALE), round(y * SCALE)), pointer)
    return frame


def leader(page):
    beliefs = {value: belief for (slot, value), belief in shown_beliefs(page).items() if slot == SLOT}
    return max(beliefs, key=beliefs.get)


def centre_of(page, word):
    box = arc(page, word).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def approach(screen, start, end):
    shares = [1 - (1 - frame / APPROACH_FRAMES) ** 2 for frame in range(APPROACH_FRAMES + 1)]
    return [with_pointer(screen, *np.add(start, share * np.subtract(end, start))) for share in shares]


def click_frames(page, still):
    """The pointer selects a word that leaves the gate shut. Returns the frames, and the screen after them."""
    x, y = centre_of(page, IDLE_WORD)
    frames = approach(still, (x - 60, y + 110), (x, y))
    page.mouse.click(x, y)
    screen = screenshot(page)
    return [*frames, with_pointer(screen, x, y)], screen


def drag_frames(page, screen):
    """The pointer moves to the word's arc and drags its score up."""
    x, y = centre_of(page, WORD)
    frames = approach(screen, centre_of(page, IDLE_WORD), (x, y))
    page.mouse.move(x, y)
    page.mouse.down()
    for frame in range(1, DRAG_FRAMES + 1):
        at = x + DRAG_PX * frame / DRAG_FRAMES
        page.mouse.move(at, y)
        frames.append(with_pointer(screenshot(page), at, y))
    page.mouse.up()
    return frames


def palette_for(frames):
    """The flat colours exactly, and an even spread of the rest."""
    pixels = Image.fromarray(np.concatenate([frames[0], frames[len(frames) // 2], frames[-1]]))
    flat = [colour for _, colour in sorted(pixels.getcolors(1 << 24), reverse=True)[:FLAT_COLOURS]]
    spread = pixels.quantize(255 - FLAT_COLOURS, Image.Quantize.MAXCOVERAGE).getpalette()
    return np.unique(np.concatenate([flat, np.reshape(spread, (-1, 3))]), axis=0)


def in_palette(frame, palette):
    """Pillow's own matching rounds each channel, which tints the pale greys."""
    codes, places = np.unique(np.asarray(frame) @ [1 << 16, 1 << 8, 1], return_inverse=True)
    colours = codes[:, None] >> [16, 8, 0] & 255
    nearest = np.square(colours[:, None] - palette).sum(axis=2).argmin(axis=1)
    image = Image.fromarray(nearest[places].reshape(frame.height, frame.width).astype(np.uint8))
    image.putpalette(palette.astype(np.uint8).tobytes())
    return image


def save_gif(frames, pause, path):
    """One palette and no dithering, so that each frame stores only what changed. It rests at `pause`."""
    palette = palette_for(frames)
    first, *rest = (in_palette(frame, palette) for frame in frames)
    durations = [PAUSE_MS, *[FRAME_MS] * (len(frames) - 2), 2 * PAUSE_MS]
    durations[pause] = PAUSE_MS
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path(__file__).with_name("media"))
    folder = parser.parse_args().out
    with running_app(("demo.cli",)) as server, running_browser("--font-render-hinting=none") as browser:
        page = browser.new_page(viewport=SCREEN, device_scale_factor=SCALE, color_scheme="light")
        page.goto(server.url)
        before = leader(page)
        page.evaluate("document.fonts.ready")
        still = screenshot(page)
        clicking, screen = click_frames(page, still)
        frames = [*clicking, *drag_frames(page, screen)]
        after = leader(page)
    if before == WORD or after != WORD:
        sys.exit(f"The edit does not flip the {SLOT} to {WORD}: it goes from {before} to {after}.")
    folder.mkdir(parents=True, exist_ok=True)
    still.save(folder / "inspector.png", optimize=True)
    save_gif(frames, len(clicking) - 1, folder / "edit.gif")
    for name in ("inspector.png", "edit.gif"):
        print(f"{folder / name}: {(folder / name).stat().st_size / 1e6:.2f} MB")
    print(f"The {SLOT} flips from {before} to {after}.")


if __name__ == "__main__":
    main()
