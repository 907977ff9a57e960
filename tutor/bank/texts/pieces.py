"""A text as parsed, before any value is drawn. It is plain JSON, so a checked bank can keep it."""

import re
from typing import Any

# Text as it stands, or a list that starts with its kind:
#   ["value", placeholder]                      ["maths", formula, is_display]
#   ["emphasis" | "strong" | "code", pieces]    ["link", pieces, the address's pieces]
#   ["image", pieces, file name]                ["table", rows of cells of pieces, alignments]
TextPiece = Any
# `latex` and `tree`, with a stand-in for each of `values`, and the bare names that are `scripts`.
ParsedFormula = dict[str, Any]

# A parser is shown one private-use character in place of whatever it must leave alone.
FIRST_STAND_IN = 0xF0000
STAND_IN = re.compile("([\U000f0000-\U0010ffff])")
