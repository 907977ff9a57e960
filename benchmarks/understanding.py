"""How often a phrasing is put with its own intent when it is left out, and how long that takes."""

from time import perf_counter

from tutor.dialogue.understanding.intents import ASKING, Listener, listener, phrasings_of

FOLDS = 10


def without(phrasings, fold):
    return {
        intent: [line for i, line in enumerate(lines) if i % FOLDS != fold]
        for intent, lines in phrasings.items()
    }


def main():
    began = perf_counter()
    listener()
    print(f"Loading: {(perf_counter() - began) * 1000:.0f} ms")
    asking = {intent: lines for file in ASKING for intent, lines in phrasings_of(file).items()}
    social, first, offered, times = phrasings_of("social"), 0, 0, []
    for fold in range(FOLDS):
        heard = Listener(without(asking, fold), without(social, fold))
        for intent, lines in (asking | social).items():
            for line in lines[fold::FOLDS]:
                began = perf_counter()
                guesses = [guess.intent for guess in heard.guesses(line)]
                times.append(perf_counter() - began)
                first += guesses[:1] == [intent]
                offered += intent in guesses
    size = len(times)
    print(f"{size} phrasings of {len(asking | social)} intents, each left out in turn")
    print(f"First guess: {first / size:.0%}. Among three guesses: {offered / size:.0%}")
    print(f"A line: {sorted(times)[size // 2] * 1000:.1f} ms (median)")


if __name__ == "__main__":
    main()
