"""The prompt in a real terminal: history, completion and the bottom bar."""

import os
import re
from asyncio import get_running_loop
from collections.abc import Callable, Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import is_done
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import ConditionalContainer, FormattedTextControl, HSplit, Window
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.shortcuts import CompleteStyle

from tutor.dialogue.chat import Chat
from tutor.terminal.layout import printable

_SETTLED = 0.3  # seconds at the prompt, after which the student is reading and not typing ahead


class _Words(Completer):
    def __init__(self, chat: Chat) -> None:
        self.chat = chat

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        line = document.text_before_cursor.lstrip("/ ")
        start = re.split(r"[(|,] *", line)[-1]
        for word in self.chat.words():
            if word.casefold().startswith(start.casefold()):
                yield Completion(printable(word), -len(start))


def line_editor(chat: Chat) -> Callable[[], str]:
    # Nothing here needs the cursor's position, and a terminal that never reports it would be
    # waited for at every line.
    os.environ["PROMPT_TOOLKIT_NO_CPR"] = "1"
    keys = KeyBindings()

    @keys.add("c-c")
    def clear_or_leave(event: KeyPressEvent) -> None:
        if event.current_buffer.text:
            event.current_buffer.reset()
        else:
            event.app.exit(exception=EOFError)

    session: PromptSession[str] = PromptSession(
        [("bold", "you › ")],
        completer=_Words(chat),
        complete_style=CompleteStyle.READLINE_LIKE,
        key_bindings=keys,
        color_depth=ColorDepth.MONOCHROME if os.environ.get("NO_COLOR") else None,
    )
    # The built-in toolbar stays hidden without the cursor's position.
    text = FormattedTextControl(lambda: f" {printable(chat.status())}")
    bar = ConditionalContainer(Window(text, height=1, style="reverse"), filter=~is_done)
    session.layout.container = HSplit([session.layout.container, bar])

    def while_reading() -> None:
        get_running_loop().call_later(_SETTLED, chat.warm_up)

    return lambda: session.prompt(pre_run=while_reading)
