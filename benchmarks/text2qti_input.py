"""A Canvas export of numerical questions, as the Markdown from which text2qti makes the same.

Its format takes one range for an answer, so it gets the one that holds the key.
"""

from textwrap import indent
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile


def as_text2qti(package):
    with ZipFile(package) as archive:
        quiz = fromstring(archive.read(archive.namelist()[1]))
    items = "".join(map(_item, quiz.iterfind(".//{*}item")))
    return f"GROUP\npick: 1\n\n{items}END_GROUP\n"


def _item(item):
    stem, solution = (_markdown(text.text) for text in item.iterfind(".//{*}mattext"))
    low, high = (item.find(f".//{{*}}{end}").text for end in ("vargte", "varlte"))
    return f"Title: {item.get('title')}\n1.  {stem}\n... {solution}\n=   [{low}, {high}]\n\n"


def _markdown(html):
    blocks = (b for b in fromstring(f"<div>{html}</div>").iter() if b.tag in ("p", "table"))
    return indent("\n\n".join(map(_block, blocks)), "    ").lstrip()


def _block(block):
    if block.tag == "p":
        return block.text or f"*{block.findtext('i')}*"
    header, *rows = ([cell.text or "" for cell in row] for row in block.iter("tr"))
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["--:"] * len(header), *rows))
