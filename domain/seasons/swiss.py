"""Swiss pairing: no rematches, balanced seats, and then scores that are as close as they can be."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import TYPE_CHECKING

from tactics.domain.seasons.round_robin import Pair
from tactics.domain.seasons.scores import Score

if TYPE_CHECKING:
    from networkx import Graph

_SEAT_CLASH = 10**10
"""Outweighs any differences of score."""
_MOST_TO_PLAN = 32
"""In a larger field, planning ahead is too slow."""


def default_rounds(players: int) -> int:
    """Enough for one player at most to win every match."""
    return (players - 1).bit_length()


class SwissRound:
    def __init__(self, scores: Mapping[str, Score], round_number: int, last_round: int) -> None:
        """`scores` has the players who are still in the season, in the order of their entry."""
        self._scores = scores
        self._places = [*scores, *[None] * (len(scores) % 2)]
        self._index = {player: index for index, player in enumerate(self._places)}
        self._fewest_byes = min(score.byes for score in scores.values())
        self._lowest = min(score.half_points for score in scores.values())
        self._rounds_after = last_round - round_number
        # By Dirac's theorem, a round can be paired while nobody has met half of the field.
        self._is_sure = round_number <= len(self._places) // 2
        self._must_plan = last_round > len(self._places) // 2

    def is_possible(self) -> bool:
        return self._is_sure or _perfect_matching(self._graph()) is not None

    def pairs(self) -> list[Pair]:
        """The leaders' match is first. There must be a pairing: see `is_possible`."""
        graph = self._graph()
        chosen = _perfect_matching(graph)
        assert chosen is not None
        if self._must_plan and len(graph) <= _MOST_TO_PLAN:
            candidates = _alternatives(graph, chosen)
            chosen = next((each for each in candidates if _lasts(graph, each, self._rounds_after)), chosen)
        pairs = [self._seated(self._places[one], self._places[other]) for one, other in chosen]
        return sorted(pairs, key=lambda pair: -sum(self._scores[each].half_points for each in pair if each))

    def fault(self, pairs: list[Pair]) -> str | None:
        """Says which rule a pairing of all the players breaks. It needs no search, so it is quick."""
        for first, second in pairs:
            if not self._may_meet(first, second):
                return "two players meet again" if first and second else "the bye is somebody else's turn"
            if first and second and self._scores[first].seat_balance > self._scores[second].seat_balance:
                return "a seat goes to the player who has had it more often"
        if not self._must_plan and any(self._swap_is_better(*two) for two in combinations(pairs, 2)):
            return "two of its matches would be fairer with their opponents swapped"
        return None

    def _swap_is_better(self, one: Pair, other: Pair) -> bool:
        now = self._cost(*one) + self._cost(*other)
        return any(
            self._cost(one[0], near) + self._cost(one[1], far) < now
            and self._may_meet(one[0], near)
            and self._may_meet(one[1], far)
            for near, far in (other, other[::-1])
        )

    def _may_meet(self, one: str | None, other: str | None) -> bool:
        if one and other:
            return other not in self._scores[one].met
        return self._scores[one or other or ""].byes == self._fewest_byes

    def _cost(self, one: str | None, other: str | None) -> int:
        if not (one and other):
            return (self._scores[one or other or ""].half_points - self._lowest + 1) ** 2
        first, second = self._scores[one], self._scores[other]
        balances = first.seat_balance, second.seat_balance
        is_clash = min(balances) >= 2 or max(balances) <= -2
        return is_clash * _SEAT_CLASH + (first.half_points - second.half_points) ** 2

    def _preference(self, one: str | None, other: str | None) -> int:
        """Chooses among pairings of equal cost: opposite seats, and the list's top half against the rest."""
        size = len(self._places)
        if not (one and other):
            return size - self._index[one or other]
        want_same_seat = self._scores[one].seat_balance * self._scores[other].seat_balance > 0
        return want_same_seat * size**2 + abs(abs(self._index[one] - self._index[other]) - size // 2)

    def _seated(self, one: str | None, other: str | None) -> Pair:
        if not (one and other):
            return one, other
        first, second = sorted((one, other), key=self._claim_to_second_seat)
        return first, second

    def _claim_to_second_seat(self, player: str) -> tuple[int, list[int], int]:
        score, index = self._scores[player], self._index[player]
        return score.seat_balance, score.seats[::-1], index if index % 2 == 0 else -index

    def _graph(self) -> "Graph":
        from networkx import Graph

        graph = Graph()
        graph.add_nodes_from(range(size := len(self._places)))
        for pair in combinations(self._places, 2):
            if self._may_meet(*pair):
                cost = self._cost(*pair) * size**3 + self._preference(*pair)
                graph.add_edge(self._index[pair[0]], self._index[pair[1]], cost=cost)
        return graph


Matching = list[tuple[int, int]]


def _perfect_matching(graph: "Graph", weight: str = "cost") -> Matching | None:
    """The cheapest. With a `weight` that the edges lack, it depends only on who may meet whom."""
    from networkx import min_weight_matching

    matching = sorted((min(edge), max(edge)) for edge in min_weight_matching(graph, weight))
    return matching if 2 * len(matching) == len(graph) else None


def _without(graph: "Graph", edges: Matching) -> "Graph":
    rest = graph.copy()
    rest.remove_edges_from(edges)
    return rest


def _alternatives(graph: "Graph", best: Matching) -> Iterator[Matching]:
    """The last is the one that `_lasts` counted on, a round earlier."""
    yield best
    yield from filter(None, (_perfect_matching(_without(graph, [edge])) for edge in best))
    yield from filter(None, [_perfect_matching(graph, "none")])


def _lasts(graph: "Graph", matching: Matching, rounds: int) -> bool:
    """Whether so many more rounds can be found after this one."""
    for _ in range(rounds):
        if not (matching := _perfect_matching(graph := _without(graph, matching), "none") or []):
            return False
    return True
