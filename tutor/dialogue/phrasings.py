"""Other ways to say the commands that several modes have, with commas between them."""

HINT = (
    "hints, a hint, another hint, next hint, more, idk, dunno, i dunno, i dont know, dont know, "
    "i do not know, no idea, i have no idea, no clue, not sure, im not sure, stuck, im stuck, "
    "i am stuck, im lost, i am lost, im confused, confused, i dont get it, i dont understand, "
    "help me, i need help, where do i start, how do i start, clue, table"
)
STEPS = "step, step by step, walk me through it, go through it, where did i go wrong"
SOLUTION = (
    "solve, answer, the answer, give up, i give up, reveal, just tell me, what is the answer, "
    "whats the answer"
)
SKIP = "pass, skip it, skip this, skip this one, next, move on"
WHY = "why is that, how come, explain, but why, why so"
GLOSSARY = "terms"
ANY_PICTURE = "pictures, draw, draw it, diagram, plot, chart"
EACH_PICTURE = {
    "tree": "probability tree",
    "people": "frequencies, natural frequencies, frequency tree",
    "counts": "2x2, 2×2, grid, 2x2 table, table of counts",
    "bars": "bar, bar chart",
    "belief": "beliefs, path",
    "odds": "factors, odds picture",
}
QUIT = "exit, bye, goodbye, :q, im done, i quit"
