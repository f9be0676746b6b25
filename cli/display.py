"""Views and stories on the terminal."""

from collections.abc import Iterator
from contextlib import contextmanager

from tactics.cli.output import say
from tactics.domain.canonical import Json
from tactics.domain.errors import BadInput
from tactics.domain.game import AnyGame
from tactics.games import GAMES
from tactics.projections.story import ending, sentences


def story(facts: list[Json], view: Json) -> list[str]:
    with _foreign_view():
        return sentences(facts, view, GAMES[view["game"]]().tell)


def say_view(view: Json, game: AnyGame | None) -> None:
    with _foreign_view():
        picture = GAMES[view["game"]]().draw(view, game)
    for line in picture:
        say(*line)
    if clock := view["clock"]:
        left = ", ".join(f"{seat} {ms // 60_000}:{ms // 1000 % 60:02}" for seat, ms in clock["left"].items())
        running = (
            f"; that of {clock['running']} has run since ms={clock['since']}" if clock["running"] else ""
        )
        say(f"Clocks: {left}{running}.")
    say_standing(view)


def say_standing(view: Json) -> None:
    if view["result"]:
        say((ending(view["result"]), "bold"))
    elif view["absent"]:
        say(f"Waiting for {' and '.join(view['absent'])} to join.")
    else:
        say((f"To act: {' and '.join(view['to_act'])}.", "bold"))


@contextmanager
def _foreign_view() -> Iterator[None]:
    """A seat log is never refolded, so its views and facts may hold anything."""
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError):
        raise BadInput("This release can't draw that log. `tactics show --json` prints its view.") from None
