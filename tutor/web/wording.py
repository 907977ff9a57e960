"""Where the tutor's words assume a terminal, what a page says in their place."""

from tutor.rich import Rich

# A name between backticks becomes a button, if it is one of the app's `links`.
REWORDED = {
    "I ask; you answer with": "Answer in the box below, with",
    "`help` lists the rest, and `quit` leaves.": "You can ask me things in your own words too.",
    "Press Enter for the next question, or type": "Go on to the `next` question, or try",
    "Press Enter to go without.": "You can also `go without`.",
    "or the whole column on one line.": "or fill in the cells.",
    "or the rest of the column on one line.": "or fill in the cells.",
    "Type the letter of every right choice,": "Tick every right choice, or type their letters,",
    " · help · done": "",
    " · help · save FILE · done": "",
    " · restart · quit": "",
    "`quit` leaves": "`quit` stops for now",
    "`bayes-tutor drill --weak` practises": "`My weak spots` practises",
    "`bayes-tutor progress` shows": "`Progress` shows",
    "run `bayes-tutor`, and type": "go to `Practice`, and type",
    "run `bayes-tutor explore` with its id": "pick it under `Explore`",
    "After `quit`: `bayes-tutor` is practice with hints, `bayes-tutor drill` is quick questions "
    "with none, and `bayes-tutor quiz FILE` opens a paper from your instructor.": "`Practice` has "
    "hints, and `Drill` is quick questions with none. A paper is a page from your instructor.",
    "After `quit`, `bayes-tutor list` names the topics, and `bayes-tutor practice --topic NAME` "
    "starts one. `bayes-tutor explore` takes": "Pick one under `Topics`. `Explore` takes",
    "run `bayes-tutor explore`.": "go to `Explore`.",
    "export it again with `bayes-tutor progress --export FILE`": "save a new copy, and load that",
    "Practise it with `bayes-tutor --bank": "In a terminal, practise it with `bayes-tutor --bank",
}


def for_a_page(text: str) -> str:
    if isinstance(text, Rich):  # an author's
        return text
    for in_a_terminal, on_a_page in REWORDED.items():
        text = text.replace(in_a_terminal, on_a_page)
    return text
