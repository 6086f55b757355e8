"""1-best, n-best list, lattice and cnet of one utterance."""

import base64
from functools import cache, partial

from demo.kit.controls import key_button
from demo.screens.present.figures.outputs import narrow_outputs_drawing, outputs_drawing
from demo.screens.present.phrases import brief
from demo.screens.present.scene import Slide
from demo.workspace import resources
from demo.workspace.opening import turn_lattice
from demo.workspace.studio import has_recording
from demo.workspace.takes import Hearing, example_hearings
from demo.workspace.talk import Talk
from tracker.dialog import Cnet
from tracker.dialog.paths import best_paths, path_count
from tracker.phrasing import counted
from tracker.speech.sphinx import CNET_FLOOR

_SENTENCES = 3
_SPOKEN_EXAMPLE = "rescue"


def slide(talk: Talk) -> Slide:
    """Most dialogs come without a lattice, and then a spoken example stands in."""
    subject, controls = None, ""
    if own := turn_lattice(talk.session):
        lattice, cnet = own
        note = f"Turn {talk.session.turn + 1} as recognised; only strong arcs are drawn"
    else:
        hearing = _spoken_example()
        lattice, cnet = hearing.recognition.lattice, hearing.recognition.cnet
        subject = next((each for each in resources.examples() if _alike(each.turns[0].cnet, cnet)), None)
        said = f"“{brief(subject.turns[0].transcript or '', 38)}”: " if subject else ""
        note = f"{said}synthetic speech; only strong arcs are drawn"
        sound = f'data-sound="data:audio/wav;base64,{base64.b64encode(hearing.recording.wav()).decode()}"'
        controls = key_button("Listen", "L", sound)
    # Paths that differ only in where their ε lies are one sentence.
    sentences = {tuple(path.words): path for path in reversed(best_paths(cnet, 4 * _SENTENCES))}
    paths = sorted(sentences.values(), key=lambda path: -path.log_probability)[:_SENTENCES]
    lead = "A confusion network, or cnet, lines up a lattice’s words into steps of rivals, each with a score."
    is_pruned = not own or has_recording(talk.session)
    finding = (
        f"The lattice has {counted(lattice.arc_count, 'arc')}. "
        f"Its cnet{f', pruned at {CNET_FLOOR},' * is_pruned} has {cnet.arc_count:,}, "
        f"and they hold {_many(path_count(cnet))}."
    )
    figure = partial(outputs_drawing, paths, lattice, cnet)
    return Slide(
        "A recogniser knows more than its best guess",
        lead,
        finding,
        figure,
        note,
        controls,
        subject=subject,
        narrow_figure=partial(narrow_outputs_drawing, paths, lattice, cnet),
    )


@cache
def _spoken_example() -> Hearing:
    """A lattice's best path can differ from its cnet's, which would distract from the point."""
    hearings = example_hearings()

    def fitness(name: str) -> tuple[bool, bool]:
        heard = hearings[name].recognition
        return list(heard.lattice.best_path()) == heard.cnet.best_path(), name == _SPOKEN_EXAMPLE

    return hearings[max(hearings, key=fitness)]


def _alike(first: Cnet, second: Cnet) -> bool:
    return first.best_path() == second.best_path() and first.arc_count == second.arc_count


def _many(paths: int) -> str:
    return counted(paths, "path") if paths <= 10**12 else "over a trillion paths"
