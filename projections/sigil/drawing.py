"""A Sigil view, drawn for a terminal."""

from collections.abc import Callable, Iterator

from tactics.domain.canonical_json import Json
from tactics.domain.sigil.position_model import Position, UnitModel
from tactics.domain.sigil.state import SIDES
from tactics.projections.story import Picture, Span

_WIDTH = 13
_LARGEST_BOARD = 16
_ARROWS = {"north": "↑", "south": "↓", "east": "→", "west": "←"}
_COLOURS = {"a": "cyan", "b": "red"}


def draw(view: Json, describe_card: Callable[[str], str]) -> Picture:
    position = Position.model_validate(view["position"])
    if not position.round:
        teams = zip(SIDES, (position.a.team, position.b.team), strict=True)
        picks = [
            [Span(f"Player {side.upper()}: ", _COLOURS[side]), Span(", ".join(team) or "no picks")]
            for side, team in teams
        ]
        return [[Span("The draft", "bold")], *picks]
    return [
        [Span(f"Round {position.round} of {view['options']['round_limit']}", "bold")],
        *_board(position, view["options"]["high_ground"]),
        [Span("   ↑ facing   ▲ high ground   * primed   ✓ has acted   » active", "dim")],
        *_turn(position),
        *_cards(position, describe_card),
    ]


def _board(position: Position, high_ground: list[list[int]]) -> Iterator[list[Span]]:
    rows, columns = (range(min(size, _LARGEST_BOARD)) for size in (position.rows, position.columns))
    standing = {unit.tile: (name, unit) for name, unit in position.units.items()}
    active = position.turn.unit if position.turn else None

    def rule(left: str, cross: str, right: str) -> list[Span]:
        return [Span("  " + left + cross.join("─" * _WIDTH for _ in columns) + right, "dim")]

    yield [Span("   " + " ".join(str(column).center(_WIDTH) for column in columns), "dim")]
    for row in rows:
        yield rule("├", "┼", "┤") if row else rule("┌", "┬", "┐")
        upper, lower = [Span(f"{row:<2}│", "dim")], [Span("  │", "dim")]
        for column in columns:
            name, unit = standing.get((row, column), ("", None))
            title, figures = _cell(name, unit, name == active) if unit else ("", "")
            style = _COLOURS.get(name[:1], "") + (" bold" if name == active else "")
            hill = Span("▲" if [row, column] in high_ground else " ", "yellow")
            upper += [Span(title.ljust(_WIDTH - 1)[: _WIDTH - 1], style), hill, Span("│", "dim")]
            lower += [Span(figures.ljust(_WIDTH)[:_WIDTH], style), Span("│", "dim")]
        yield from (upper, lower)
    yield rule("└", "┴", "┘")


def _cell(name: str, unit: UnitModel, active: bool) -> tuple[str, str]:
    mark = "»" if active else "✓" if unit.acted else " "
    return (
        f"{mark}{unit.hero}",
        f" {name}{_ARROWS[unit.facing]}{'*' if unit.primed else ' '}{unit.hp}/{unit.max_hp}",
    )


def _turn(position: Position) -> Iterator[list[Span]]:
    if not (turn := position.turn):
        return
    unit = position.units[turn.unit]
    left = " and ".join(
        deed for deed, spent in (("move", turn.move_spent), ("action", turn.action_spent)) if not spent
    )
    stats = f"ATK {unit.atk}, Move {unit.move}, Range {unit.range}"
    yield [Span(f"{unit.hero} {turn.unit} ({stats}) has {f'its {left}' if left else 'nothing'} left.")]
    if turn.stepper:
        yield [Span(f"{position.units[turn.stepper].hero} {turn.stepper} may step: {turn.steps} left.")]


def _cards(position: Position, describe_card: Callable[[str], str]) -> Iterator[list[Span]]:
    for side, camp in zip(SIDES, (position.a, position.b), strict=True):
        yield [
            Span(f"Player {side.upper()}: ", _COLOURS[side]),
            Span(f"{camp.hand_size} in hand, {camp.deck_size} in the deck"),
        ]
        for card in camp.hand or []:
            yield [Span(f"  {card:<24}"), Span(describe_card(card), "dim")]
