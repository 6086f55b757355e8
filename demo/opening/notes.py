"""The lines that opening adds under the beliefs."""

from collections.abc import Iterator

from demo.opening.actions import opening_of
from demo.opening.summary import errors_sentence, total_errors, unknown_sentence, unknown_share, word_masses
from demo.workspace.session import Session


def dialog_notes(session: Session) -> Iterator[str]:
    opened = opening_of(session).desk.opened
    is_own = opened is not None and session.original in opened.reading.dialogs
    if is_own and (share := unknown_share(word_masses([session.dialog]), session.model)) >= 0.01:
        yield unknown_sentence(share, "this dialog's")
    if (errors := total_errors([session.dialog])).words:
        yield errors_sentence(errors, "this dialog")
