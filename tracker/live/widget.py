"""The live page as a notebook widget."""

from functools import partial
from pathlib import Path
from typing import Any

import msgspec
from anywidget import AnyWidget
from msgspec import Struct
from traitlets import Any as AnyTrait
from traitlets import Unicode, observe, validate

from tracker.dialog import Dialog
from tracker.dialog.cleaning import Cleaning
from tracker.dialog.structs import require_dialog
from tracker.dialog.validity import check_dialog
from tracker.errors import WrongArgument
from tracker.live.bundle import MODULES, script, style
from tracker.live.contents import fits_a_browser, view_contents
from tracker.live.dialogs import dialog_data, edited_dialog
from tracker.live.recording import SHEETS_AT_ONCE, Recording
from tracker.model import DEFAULT_MODEL, Model, load_model
from tracker.model.interventions import as_data, from_data


class _Question(Struct):
    """What the view asks of Python where it cannot run the model."""

    name: float
    changes: Any
    cleaning: Cleaning
    member: int
    interventions: Any
    sheet: tuple[int, int]


class LiveWidget(AnyWidget):
    """`dialog` follows the edits. It can be observed, as any trait can, and assigning to it shows another."""

    _esm = script(MODULES / "widget.mjs")
    _style = Unicode(style()).tag(sync=True)
    _contents = Unicode().tag(sync=True)
    _original = Unicode().tag(sync=True)
    _changes = Unicode().tag(sync=True)
    dialog = AnyTrait()

    def __init__(self, dialog: Dialog, model: Model, cleaning: Cleaning, member: int) -> None:
        self.model, self._opening = model, (cleaning, member)
        self._edited: Dialog | None = None
        model.member(member)
        super().__init__(dialog=dialog)
        self.on_msg(self._answer)

    def __repr__(self) -> str:
        return f"<LiveWidget {self.dialog!r}, {self.model!r}>"

    @validate("dialog")
    def _assigned(self, proposal: dict[str, Any]) -> Any:
        """Here and not in an observer, since the dialog that is already in view can be assigned too."""
        require_dialog(dialog := proposal["value"])
        if dialog is not self._edited:
            check_dialog(dialog)
            self._given: Dialog = dialog
            runs = fits_a_browser(dialog, self.model, beside_python=True)
            with self.hold_sync():
                self._contents = _json(view_contents(self.model, *self._opening, with_weights=runs))
                self._original, self._changes = _json(dialog_data(dialog)), ""
        return dialog

    @observe("_changes")
    def _take_edit(self, _: object) -> None:
        if self._changes:
            self._edited, _ = edited_dialog(msgspec.json.decode(self._changes), self._given)
            self.dialog, self._edited = self._edited, None

    def _answer(self, _: object, content: object, __: object) -> None:
        asked = msgspec.convert(content, _Question)
        dialog, origins = edited_dialog(asked.changes, self._given)
        model, trained = self.model, self.model.untouched
        if as_data(model.interventions) is not None:
            model = trained.intervene(*from_data(asked.interventions))
        trace = partial(Model.trace, cleaning=asked.cleaning, member=asked.member)
        is_changed = dialog != self._given or model.interventions
        recording = Recording(
            trace(model, dialog), (trace(trained, self._given), origins) if is_changed else None
        )
        self.send({"name": asked.name, "recording": recording.data(asked.sheet, SHEETS_AT_ONCE)})


def show(
    dialog: Dialog,
    model: Model | str | Path = DEFAULT_MODEL,
    threshold: float | None = None,
    *,
    cleaning: Cleaning | None = None,
    member: int = 0,
) -> LiveWidget:
    """The dialog in a notebook, to edit and play, with the model running in the browser.

    `model` can be a name or a path. The rest is as for `Model.trace`. The widget's `.dialog` has the edits.
    """
    require_dialog(dialog)
    if isinstance(model, str | Path):
        model = load_model(model)
    if not isinstance(model, Model):
        raise WrongArgument.of(model, "a Model, or a model's name", "tracker.load_model() gives the default.")
    return LiveWidget(dialog, model, model.cleaning_for(threshold, cleaning), member)


def _json(data: object) -> str:
    return msgspec.json.encode(data).decode()
