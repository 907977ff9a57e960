"""While exploring: a slider for each number, between the result that it moves and the table."""

from collections.abc import Sequence
from contextlib import suppress

from tutor.dialogue.dials import dials_of
from tutor.dialogue.explore import Explorer
from tutor.errors import TutorError
from tutor.messages import Message, Picture, Say
from tutor.notation.display import exact, shown
from tutor.teaching.pictures.catalogue import draw_picture
from tutor.web.showing import Item, Panel, Slider


class Sliders:
    """Only the latest panel works. Another is shown whenever a typed line outdates it."""

    def __init__(self, explorer: Explorer) -> None:
        self.explorer, self.dials = explorer, dials_of(explorer)
        self._state = _state(explorer)

    def is_about(self, explorer: Explorer) -> bool:
        return explorer is self.explorer and _state(explorer) == self._state

    def among(self, reply: Sequence[Item]) -> list[Item]:
        """The panel takes the place of the messages that it holds."""
        if not self.dials:
            return [*reply]
        panel = self._panel()
        held = (*panel.result, *panel.picture, *panel.rest)
        at = next((i for i, message in enumerate(reply) if message in held), len(reply))
        return [*reply[:at], panel, *(message for message in reply[at:] if message not in held)]

    def slide(self, index: int, stop: int) -> Panel:
        """A value that the model refuses changes nothing, and the panel says why."""
        dial = self.dials[index]
        try:
            if not _result(self.explorer.change(dial.name, exact(dial.stops[stop]))):
                self.explorer.change(dial.name, exact(dial.stops[dial.at]))
                self._state = _state(self.explorer)
                raise TutorError("the question would have no answer")
        except TutorError as error:
            refused = f"{dial.name} can't be {shown(dial.stops[stop])}: {str(error).rstrip('.')}."
            return self._panel()._replace(trouble=refused)
        self.dials[index], self._state = dial._replace(at=stop), _state(self.explorer)
        return self._panel()

    def _panel(self) -> Panel:
        explorer, view = self.explorer, self.explorer.view()
        result = _result(view)
        picture: list[Message] = [m for m in view if isinstance(m, Picture)]
        rest = [message for message in view if message not in (*result, *picture)]
        if not picture:
            with suppress(TutorError):
                picture = [draw_picture("bars", explorer.writer, explorer.subject)]
        each = [Slider(d.name, shown(d.stops[d.at]), d.at, len(d.stops)) for d in self.dials]
        return Panel(result, picture, each, rest)


def _result(view: Sequence[Message]) -> list[Message]:
    return [message for message in view if isinstance(message, Say) and message.tone == "good"]


def _state(explorer: Explorer) -> object:
    return {key: x for key, x in explorer.saved().items() if key not in ("random", "pending")}
