"""The shortest chain of steps from the facts to each probability that the laws reach."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from heapq import heappop, heappush
from typing import NamedTuple

from tutor.engine.formulas import compute, inputs
from tutor.engine.quantities import Quantity
from tutor.engine.steps import Step


class Chain(NamedTuple):
    last: Step
    value: Fraction
    worked: frozenset[Quantity]  # what has to be worked out on the way, with itself
    read: frozenset[Quantity]  # from the story

    @property
    def length(self) -> tuple[int, int]:
        return len(self.worked), len(self.read)


Chains = Mapping[Quantity, Chain]


class Progress(NamedTuple):
    chains: Chains
    settled: Chains  # those that earlier parts have taught


def chain_to(step: Step, chains: Chains) -> Chain | None:
    """None if an input is not reached, or the step would divide by 0."""
    if not all(q in chains for q in inputs(step.formula)):
        return None
    try:
        value = compute(step.formula, lambda q: chains[q].value)
    except ZeroDivisionError:
        return None
    own, none = frozenset([step.quantity]), frozenset[Quantity]()
    if step.is_given:
        return Chain(step, value, none, own)
    before = [chains[q] for q in inputs(step.formula)]
    worked, read = own.union(*(c.worked for c in before)), none.union(*(c.read for c in before))
    return Chain(step, value, worked, read)


def shortest_chains(steps: Sequence[Step], settled: Chains) -> Chains:
    """Dijkstra's method, for steps with several inputs. The `settled` chains stay as they are."""
    chains, users = dict(settled), defaultdict(list)
    ready: list[tuple[tuple[int, int], int, Chain]] = []

    def offer(at: int) -> None:
        if steps[at].quantity not in chains and (chain := chain_to(steps[at], chains)):
            heappush(ready, (chain.length, at, chain))

    for at, step in enumerate(steps):
        for quantity in set(inputs(step.formula)):
            users[quantity].append(at)
        offer(at)
    while ready:
        *_, chain = heappop(ready)
        if chains.setdefault(chain.last.quantity, chain) is chain:
            for at in users[chain.last.quantity]:
                offer(at)
    return chains


def building_on(known: Quantity, before: Progress, steps: Sequence[Step]) -> Progress:
    """What is `known` costs nothing once it is worked out."""
    chains, settled = before.chains, dict(before.settled)
    if known not in chains or not chains[known].worked:
        return before
    behind = [known]
    for each in behind:
        settled[each] = chains[each]
        behind += inputs(chains[each].last.formula)
    settled[known] = chains[known]._replace(worked=frozenset(), read=frozenset())
    return Progress(shortest_chains(steps, settled), settled)
