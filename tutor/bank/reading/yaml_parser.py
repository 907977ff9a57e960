"""PyYAML's parser: the one in C, or where that is not built, the Python one taught to agree."""

from typing import Any

import yaml


class PythonParser(yaml.SafeLoader):
    """By itself it refuses a `?` in text inside brackets, and a tab between words."""

    _in_plain_text = False

    def scan_plain(self) -> Any:
        self._in_plain_text = True
        token = super().scan_plain()
        self._in_plain_text = False
        return token

    def peek(self, index: int = 0) -> Any:
        """The scanner decides by this, and takes the text itself from the buffer."""
        char = self.buffer[at := self.pointer + index]
        if char == "?" and self._in_plain_text:
            return "x"
        if char == "\t" and (self.flow_level or not self._is_indentation(at)):
            return " "
        return char

    def _is_indentation(self, at: int) -> bool:
        while at and self.buffer[at - 1] in " \t-":
            at -= 1
        return not at or self.buffer[at - 1] in "\r\n"


YamlParser = getattr(yaml, "CSafeLoader", PythonParser)
