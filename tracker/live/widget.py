"""The live page as a notebook widget."""

from pathlib import Path
from typing import Any

import msgspec
from anywidget import AnyWidget
from traitlets import Any as AnyTrait
from traitlets import Unicode, validate

from tracker.dialog import Dialog
from tracker.dialog.cleaning import Cleaning
from tracker.dialog.structs import require_dialog
from tracker.dialog.validity import check_dialog
from tracker.errors import InputError, WrongArgument
from tracker.live.bundle import MODULES, script, style
from tracker.live.contents import fits_a_browser, view_contents
from tracker.live.dialogs import dialog_data, edited_dialog
from tracker.live.models import model_weights
from tracker.model import DEFAULT_MODEL, Model, load_model


class LiveWidget(AnyWidget):
    """`dialog` follows the edits. It can be observed, as any trait can, and assigning to it shows another."""

    _esm = script(MODULES / "widget.mjs")
    _style = Unicode(style()).tag(sync=True)
    _contents = Unicode().tag(sync=True)
    dialog = AnyTrait().tag(
        sync=True,
        to_json=lambda dialog, _: dialog_data(dialog),
        from_json=lambda data, _: edited_dialog(data),
    )

    def __init__(self, dialog: Dialog, model: Model, cleaning: Cleaning, member: int) -> None:
        self.model = model
        _check(dialog, model)
        contents = view_contents(model, cleaning, member) | {"weights": model_weights(model, member)}
        super().__init__(dialog=dialog, _contents=msgspec.json.encode(contents).decode())

    def __repr__(self) -> str:
        return f"<LiveWidget {self.dialog!r}, {self.model!r}>"

    @validate("dialog")
    def _checked(self, proposal: dict[str, Any]) -> Any:
        _check(proposal["value"], self.model)
        return proposal["value"]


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


def _check(dialog: Dialog, model: Model) -> None:
    require_dialog(dialog)
    check_dialog(dialog)
    if not fits_a_browser(dialog, model):
        raise InputError(
            "this dialog and model are too large to run in a browser; show fewer turns, or use model.trace"
        )
