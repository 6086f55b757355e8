"""The panels that show a turn's lattice, and its cnet's best paths."""

from functools import lru_cache, partial
from pathlib import Path

from demo.kit.figures import Figure as Export
from demo.kit.menus.figures import offer
from demo.kit.regions import show_regions
from demo.screens.inspect.panels.path_list import paths_html
from demo.workspace.opening import turn_lattice
from demo.workspace.session import Session
from demo.workspace.studio import has_recording
from tracker.figures.lattice import Figure, cnet_figure, lattice_drawing, lattice_figure
from tracker.figures.svg import escape
from tracker.figures.theme import Theme
from tracker.lattice import Lattice
from tracker.speech.sphinx import CNET_FLOOR

STYLE = Path(__file__).with_name("lattice.css")


def has_lattice(session: Session) -> bool:
    return turn_lattice(session) is not None


def lattice_panel(session: Session) -> None:
    if (found := turn_lattice(session)) is None:
        return
    lattice, cnet = found
    edited = cnet != session.dialog.turns[session.turn].cnet
    remarks = (f"pruned at {CNET_FLOOR}" * has_recording(session), "before your edits" * edited)

    def draw() -> dict[str, str]:
        theme = session.theme
        figures = _figure_html(_lattice_figure(_Same(lattice), theme), theme) + _figure_html(
            cnet_figure(cnet, theme), theme, *remarks
        )
        return {"lattices": figures}

    show_regions("lattice_panel", session, draw, STYLE)
    offer(session, Export("Lattice and cnet", partial(lattice_drawing, lattice, cnet)))


def paths_panel(session: Session) -> None:
    def draw() -> dict[str, str]:
        return {"paths": paths_html(session.dialog.turns[session.turn].cnet)}

    show_regions("paths_panel", session, draw, STYLE)


class _Same:
    """Compares by identity, since hashing a large lattice on every edit would take as long as drawing it."""

    def __init__(self, lattice: Lattice) -> None:
        self.lattice = lattice

    def __hash__(self) -> int:
        return id(self.lattice)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.lattice is self.lattice


@lru_cache(maxsize=4)
def _lattice_figure(same: _Same, theme: Theme) -> Figure:
    return lattice_figure(same.lattice, theme)


def _figure_html(figure: Figure, theme: Theme, *remarks: str) -> str:
    lines = "".join(f"<span>{escape(line)}</span>" for line in (figure.size, figure.share, *remarks) if line)
    return (
        f"<figure><figcaption><b>{figure.title}</b>{lines}</figcaption>"
        f'<div tabindex="0" style="--width:{figure.drawing.width:.0f}px">'
        f"{figure.drawing.svg(theme, f'{figure.title}: {figure.caption}')}</div></figure>"
    )
