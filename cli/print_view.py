"""Prints a view: its board, its clocks and whose turn it is."""

from collections.abc import Iterator
from contextlib import contextmanager

from tactics.application.content.game import Game
from tactics.application.content.registry import GAMES, narrator_of
from tactics.cli.output import echo
from tactics.domain.canonical_json import Json
from tactics.domain.errors import BadInput
from tactics.domain.game import AnyGame
from tactics.projections.story import NO_NAMES, Picture, Players, Span, in_a_list, in_words


def story(
    facts: list[Json], view: Json, players: Players = NO_NAMES, before: Json | None = None
) -> list[str]:
    with _untrusted_view():
        return narrator_of(view["game"]).sentences(facts, view, players, before)


def echo_view(view: Json, game: AnyGame | None) -> None:
    with _untrusted_view():
        picture = _picture(view, game)
    for line in picture:
        echo(*line)
    if clock := view["clock"]:
        echo(_clocks(clock))
    echo_status(view)


def _clocks(clock: Json) -> str:
    if several := clock.get("all_running"):
        when, running = "", {seat: f" (running since ms={since})" for seat, since in several.items()}
    else:
        when = f" as this turn began, at ms={clock['since']}" if clock["running"] else ""
        running = {clock["running"]: " (running)"}
    left = ", ".join(
        f"{seat} {ms // 60_000}:{ms // 1000 % 60:02}{running.get(seat, '')}"
        for seat, ms in clock["left"].items()
    )
    return f"Clocks{when}: {left}."


def _picture(view: Json, game: AnyGame | None) -> Picture:
    name = view["game"]
    if view["position"] and GAMES.works(name):
        try:
            drawn = game.draw_with_tables(view) if isinstance(game, Game) else GAMES[name].draw(view)
            if isinstance(drawn, str):
                return [[Span(line)] for line in drawn.splitlines()]
            if drawn is not None:
                return [[Span(str(span.text), span.style) for span in line] for line in drawn]
        except Exception as error:
            if not GAMES.package(name):
                raise
            GAMES.warn(name, error)
    return [[Span(f"{key}: ", "bold"), Span(in_words(value))] for key, value in view["position"].items()]


def echo_status(view: Json) -> None:
    if view["result"]:
        echo((narrator_of(view["game"]).ending(view["result"]), "bold"))
    elif view["absent"]:
        echo(f"Waiting for {in_a_list(view['absent'])} to join.")
    else:
        if out := view.get("forfeited"):
            echo(f"Out of the match: {in_a_list(f'{seat} ({reason})' for seat, reason in out.items())}.")
        echo((f"To act: {in_a_list(view['to_act'])}.", "bold"))


@contextmanager
def _untrusted_view() -> Iterator[None]:
    """A seat log is not checked against the rules, so its views and facts may hold anything."""
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError):
        raise BadInput("This release can't draw that log. `tactics show --json` prints its view.") from None
