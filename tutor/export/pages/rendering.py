"""Self-contained HTML pages.

A template extends `base.html` and fills its `title`, `style` and `body` blocks. Whatever it prints
is escaped. `{{ messages | messages }}` shows what the tutor says, and `{{ text | prose }}` shows an
author's text with its paragraphs and lists.
"""

from collections.abc import Iterable
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tutor.characters import controls_spelt_out
from tutor.export import markup
from tutor.messages import Message
from tutor.rich import Rich


def render_page(template: str, /, **context: object) -> str:
    return _environment().get_template(template).render(context)


def messages_html(messages: Iterable[Message]) -> Markup:
    return Markup(markup.messages(messages))


def prose_html(text: str) -> Markup:
    return Markup(markup.prose(text))


def share_text(share: float) -> str:
    return "<1%" if 0 < share < 0.005 else ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


@cache  # compiling the templates for each page would nearly double the time to grade
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("tutor.export.pages"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_harmless,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(messages=messages_html, prose=prose_html)
    return environment


def _harmless(value: object) -> str:
    if isinstance(value, Rich):
        return Markup(markup.line(value))
    text = controls_spelt_out(str(value))
    return Markup(text) if isinstance(value, Markup) else text
