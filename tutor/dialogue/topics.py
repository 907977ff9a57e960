"""Which of a bank's topics a student's words name. `topics` gives the title of each id."""

import re
from collections.abc import Mapping

from tutor.dialogue.understanding.words import split_words, stem
from tutor.notation.typed import MAX_TYPED, folded
from tutor.talk_data import any_wording, entries_in, talk_data


def topic_named(name: str, topics: Mapping[str, str]) -> str | None:
    """By id, by number, or by words that are all in one topic's id or title."""
    places = {str(place): id for place, id in enumerate(topics, 1)}
    if exact := name if name in topics else places.get(name):
        return exact
    words = _stems(name)
    fitting = {id: own for id in topics if words and words <= (own := _stems(f"{id} {topics[id]}"))}
    # "Bayes" is in "Odds and Bayes factors" too, but it is more of "Bayes' theorem".
    by_id = [id for id in fitting if words & _stems(id)] or list(fitting)
    return by_id[0] if len(by_id) == 1 else None


def topic_wanted(line: str, topics: Mapping[str, str], is_about_topics: bool) -> str | None:
    """One that follows words of going there; or any, in a line that `is_about_topics`."""
    if not topics:
        return None
    text = folded(line[:MAX_TYPED])
    going = any_wording(talk_data("words")["topics"]["going"])
    for found in re.finditer(rf"\b{going} (?=([^,.?!;]+))", text):
        if not re.search(r"\b(?:how|why)\b(?! about)", text[: found.start()]) and (
            id := topic_named(found[1].removeprefix("topic "), topics)
        ):
            return id
    named = {topic_named(word, topics) for word in split_words(text) if is_about_topics} - {None}
    return named.pop() if len(named) == 1 else None


def _stems(text: str) -> set[str]:
    padding = entries_in(talk_data("words")["topics"]["padding"])
    return {stem(word) for word in split_words(folded(text)) if word not in padding}
