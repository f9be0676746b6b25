"""Prints a view: its board, its clocks and whose turn it is."""

from collections.abc import Iterator
from contextlib import contextmanager

from tactics.application.content.game import Game
from tactics.application.content.registry import GAMES, narrator_of
from tactics.cli.output import echo
from tactics.domain.canonical_json import Json
from tactics.domain.errors import BadInput
from tactics.domain.game import AnyGame
from tactics.projections.story import Picture, Span, in_words


def story(facts: list[Json], view: Json) -> list[str]:
    with _untrusted_view():
        return narrator_of(view["game"]).sentences(facts, view)


def echo_view(view: Json, game: AnyGame | None) -> None:
    with _untrusted_view():
        picture = _picture(view, game)
    for line in picture:
        echo(*line)
    if clock := view["clock"]:
        left = ", ".join(
            f"{seat} {ms // 60_000}:{ms // 1000 % 60:02}" + " (running)" * (seat == clock["running"])
            for seat, ms in clock["left"].items()
        )
        when = f" as this turn began, at ms={clock['since']}" if clock["running"] else ""
        echo(f"Clocks{when}: {left}.")
    echo_status(view)


def _picture(view: Json, game: AnyGame | None) -> Picture:
    name, drawn = view["game"], None
    if view["position"] and name in GAMES and not GAMES.fault(name):
        drawn = game.draw_with_tables(view) if isinstance(game, Game) else GAMES[name].draw(view)
    if drawn is None:
        return [[Span(f"{key}: ", "bold"), Span(in_words(value))] for key, value in view["position"].items()]
    return [[Span(line)] for line in drawn.splitlines()] if isinstance(drawn, str) else drawn


def echo_status(view: Json) -> None:
    if view["result"]:
        echo((narrator_of(view["game"]).ending(view["result"]), "bold"))
    elif view["absent"]:
        echo(f"Waiting for {' and '.join(view['absent'])} to join.")
    else:
        echo((f"To act: {' and '.join(view['to_act'])}.", "bold"))


@contextmanager
def _untrusted_view() -> Iterator[None]:
    """A seat log is not checked against the rules, so its views and facts may hold anything."""
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError):
        raise BadInput("This release can't draw that log. `tactics show --json` prints its view.") from None
