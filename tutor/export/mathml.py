"""A formula as MathML. A paper may come from anyone, so only what draws maths is let through."""

from html import escape

from tutor.characters import controls_spelt_out
from tutor.rich import Maths, MathTree

_TAGS = {"mi", "mn", "mo", "mtext", "mspace", "mrow", "mfrac", "msqrt", "mroot", "mstyle"}
_TAGS |= {"msub", "msup", "msubsup", "munder", "mover", "munderover", "mtable", "mtr", "mtd"}
_TAGS |= {"mpadded", "mphantom", "menclose"}
_ATTRIBUTES = {"accent", "columnalign", "depth", "displaystyle", "fence", "form", "height", "width"}
_ATTRIBUTES |= {"linethickness", "lspace", "rspace", "mathcolor", "mathvariant", "movablelimits"}
_ATTRIBUTES |= {"minsize", "maxsize", "notation", "scriptlevel", "stretchy", "largeop"}


def mathml(maths: Maths) -> str:
    display = "block" if maths.is_display else "inline"
    latex = escape(controls_spelt_out(maths.latex))
    return f'<math display="{display}" alttext="{latex}">{_element(maths.tree)}</math>'


def _element(tree: MathTree | str) -> str:
    if isinstance(tree, str):
        return escape(controls_spelt_out(tree), quote=False)
    tag, attributes, *content = tree
    tag = tag if tag in _TAGS else "mrow"
    kept = "".join(
        f' {name}="{escape(x)}"' for name, x in attributes.items() if name in _ATTRIBUTES
    )
    return f"<{tag}{kept}>{''.join(map(_element, content))}</{tag}>"
