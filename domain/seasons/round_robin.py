"""The schedule of a round robin, by the circle method."""

from collections.abc import Sequence

Pair = tuple[str | None, str | None]
"""Two players, in seat order. Whoever is paired with None has the bye."""


def cycle_length(players: int) -> int:
    """The rounds that it takes for everybody to meet everybody."""
    return players - 1 + players % 2


def scheduled_pairs(players: Sequence[str], round_number: int) -> list[Pair]:
    """Over a cycle, each player's two seats differ by one match at most. The next cycle swaps them."""
    circle, fixed = (players, None) if len(players) % 2 else (players[:-1], players[-1])
    cycle, turn = divmod(round_number - 1, len(circle))
    pairs: list[Pair] = [(fixed, circle[turn]) if turn % 2 else (circle[turn], fixed)]
    for step in range(1, len(circle) // 2 + 1):
        ahead, behind = circle[(turn + step) % len(circle)], circle[turn - step]
        pairs.append((behind, ahead) if step % 2 else (ahead, behind))
    return [(second, first) for first, second in pairs] if cycle % 2 else pairs
