"""Information-set Monte Carlo tree search (Cowling, Powley and Whitehouse), for any game with a sampler.

Each round samples a state from the view, follows the tree's most promising actions, and plays on at random.
An action is chosen one field at a time, so actions that are alike learn from each other's results.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from math import inf, sqrt
from typing import Any, TypeVar

from tactics.domain.actions import action_models, read_action
from tactics.domain.base_model import Model
from tactics.domain.canonical_json import Json, canonical, checked_copy, plain
from tactics.domain.context import Context
from tactics.domain.dice import Dice, Pcg32
from tactics.domain.game import AnyGame
from tactics.domain.result import Result

T = TypeVar("T")

_LONGEST_PLAYOUT = 200
"""In actions. One that is cut short counts as a draw."""
_LISTED_PER_STEP = 20
"""A long list of legal actions is slow to make, so it costs steps too."""
_EXPLORATION = 0.4
_WINS_OF_A_HINT = 5


@dataclass(slots=True, eq=False)
class _Node:
    visits: int = 0
    offers: int = 0
    """How often it could have been chosen, since an action may be legal in only some samples."""
    reward: float = 0
    children: defaultdict[Hashable, "_Node"] = field(default_factory=lambda: defaultdict(_Node))

    def upper_bound(self) -> float:
        """With a root in place of UCB's logarithm, which would differ between platforms."""
        if not self.visits:
            return inf
        return self.reward / self.visits + _EXPLORATION * sqrt(sqrt(self.offers) / self.visits)


def tree_search(game: AnyGame, view: Json, dice: Pcg32, steps: int, hint: object = None) -> Json | None:
    """The best action that is found in about `steps` imagined ones. None if the view can't be sampled.

    `hint` is an action to prefer unless the search finds a better one, which in a long game it seldom can.
    """
    seat, root = view["as"], _Node()
    listed = game.listed(plain(view["position"]), seat)
    if len(listed) == 1:
        return listed[0]
    if hint is not None:
        _favour(root.children[seat], listed, hint, game)
    while steps > 0:
        context = Context(Dice(dice.next().to_bytes(4) + dice.next().to_bytes(4)))
        if (state := game.resample(plain(view), context)) is None:
            return None
        playout = _Playout(game, state, context, dice)
        chosen = playout.follow_tree(root, seat)
        result = playout.finish()
        for chooser, path in chosen:
            reward = _reward(result, chooser)
            for node in path:
                node.visits += 1
                node.reward += reward
        steps -= 1 + playout.steps
    action, _ = _descend(root.children[seat], listed, lambda nodes: _best(nodes, lambda n: n.visits, dice))
    return action


class _Playout:
    """One sampled state, played on."""

    def __init__(self, game: AnyGame, state: Any, context: Context, dice: Pcg32) -> None:
        self.game, self.state, self.context, self.dice = game, state, context, dice
        self.models = action_models(type(game))
        self.has_check = game.defines("check")
        self.result: Result | None = None
        self.played = 0
        self.steps = 0

    @property
    def goes_on(self) -> bool:
        return not self.result and self.played < _LONGEST_PLAYOUT

    def follow_tree(self, node: _Node, searcher: str) -> list[tuple[str, list[_Node]]]:
        """Plays until it has tried something new. Returns each choice, as a seat and its nodes."""
        game, chosen, is_new = self.game, [], False
        while self.goes_on and not is_new:
            # Seats that act at once all choose at the same node, so none learns from another's choice.
            together = []
            for seat in sorted(game.to_act(self.state), key=lambda seat: seat != searcher):
                if not self.result and seat in game.to_act(self.state):
                    listed = checked_copy(self._legal_actions(seat), "A listed action")
                    action, path = _descend(node.children[seat], listed, self._most_promising)
                    self._play(seat, action)
                    chosen.append((seat, path))
                    together.append(path[-1])
            is_new = not all(each.visits for each in together)
            node = node.children[tuple(together)]
        return chosen

    def finish(self) -> Result | None:
        """Draws a kind of action first, or moves would crowd out the rest."""
        while self.goes_on:
            seat = _any(list(self.game.to_act(self.state)), self.dice)
            kinds = _grouped(self._legal_actions(seat), lambda a: a["do"] if isinstance(a, dict) else a.do)
            self._play(seat, _any(_any(list(kinds.values()), self.dice), self.dice))
        return self.result

    def _most_promising(self, nodes: list[_Node]) -> _Node:
        for node in nodes:
            node.offers += 1
        return _best(nodes, _Node.upper_bound, self.dice)

    def _legal_actions(self, seat: str) -> list[Any]:
        actions = list(self.game.legal_actions(self.game.position(self.state, seat), seat))
        self.steps += 1 + len(actions) // _LISTED_PER_STEP
        return actions

    def _play(self, seat: str, listed: object) -> None:
        game, context = self.game, self.context
        action = read_action(self.models, checked_copy(listed, "A listed action"))
        context.facts, context.steps = [], 0
        plan = game.check(self.state, seat, action) if self.has_check else None
        game.apply(self.state, seat, action if plan is None else plan, context)
        self.result = game.result(self.state)
        self.played += 1


def _descend(
    node: _Node, actions: list[Json], pick: Callable[[list[_Node]], _Node]
) -> tuple[Json, list[_Node]]:
    """Narrows the actions to one, field by field. Returns it with the node of each field's value."""
    path: list[_Node] = []
    left = [(_fields(action), action) for action in actions]
    while True:
        groups = _grouped(left, lambda each: each[0][len(path)])
        options = {node.children[value]: group for value, group in groups.items()}
        path.append(node := pick(list(options)))
        left = options[node]
        if len(path) == len(left[0][0]):
            return left[0][1], path


def _fields(action: Json) -> list[bytes]:
    """The kind first. The last one is empty, so that no action's are the start of another's."""
    return [canonical(action["do"]), *(canonical(each) for each in action.items() if each[0] != "do"), b""]


def _favour(node: _Node, listed: list[Json], hint: object, game: AnyGame) -> None:
    """Credits an action with a few wins before the search begins."""

    def read(action: object) -> Model:
        return read_action(action_models(type(game)), checked_copy(action, "A bot's action"))

    hinted = read(hint)  # as a model, since either side may leave out a default
    for value in next((_fields(action) for action in listed if read(action) == hinted), ()):
        node = node.children[value]
        node.visits = node.reward = _WINS_OF_A_HINT


def _reward(result: Result | None, seat: str) -> float:
    """The share of the other seats that it beat, with a tie as half. A team's seats share a place."""
    if not result:
        return 0.5
    if not result.ranks or len(result.ranks) == 1:
        return 0.5 if result.winner is None else float(result.winner == seat)
    own = result.ranks[seat]
    others = [rank for other, rank in result.ranks.items() if other != seat]
    return sum((own < rank) + (own <= rank) for rank in others) / (2 * len(others))


def _grouped(items: Iterable[T], key: Callable[[T], Hashable]) -> dict[Hashable, list[T]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups


def _best(nodes: list[_Node], score: Callable[[_Node], float], dice: Pcg32) -> _Node:
    scores = [score(node) for node in nodes]
    top = max(scores)
    return _any([node for node, each in zip(nodes, scores, strict=True) if each == top], dice)


def _any(items: list[T], dice: Pcg32) -> T:
    return items[dice.whole(len(items))] if len(items) > 1 else items[0]
