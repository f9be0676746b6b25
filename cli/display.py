"""Views and stories on the terminal."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from tactics.application.content.registry import GAMES, narrator_of
from tactics.cli.output import say
from tactics.domain.canonical_json import Json
from tactics.domain.errors import BadInput
from tactics.domain.game import AnyGame

_LINE = 80


def story(facts: list[Json], view: Json) -> list[str]:
    with _foreign_view():
        return GAMES[view["game"]]().narrator.sentences(facts, view)


def say_view(view: Json, game: AnyGame | None) -> None:
    with _foreign_view():
        picture = GAMES[view["game"]]().draw(view, game)
    for line in picture:
        say(*line)
    if clock := view["clock"]:
        left = ", ".join(
            f"{seat} {ms // 60_000}:{ms // 1000 % 60:02}" + " (running)" * (seat == clock["running"])
            for seat, ms in clock["left"].items()
        )
        when = f" as this turn began, at ms={clock['since']}" if clock["running"] else ""
        say(f"Clocks{when}: {left}.")
    say_standing(view)


def say_standing(view: Json) -> None:
    if view["result"]:
        say((narrator_of(view["game"]).ending(view["result"]), "bold"))
    elif view["absent"]:
        say(f"Waiting for {' and '.join(view['absent'])} to join.")
    else:
        say((f"To act: {' and '.join(view['to_act'])}.", "bold"))


def say_cover(cover: Json) -> None:
    """A bug report's first line."""
    say()
    say(
        (f"Reported by {cover.get('as')}", "bold"),
        f", from release {cover.get('release')} on {cover.get('platform')}.",
    )
    with suppress(LookupError, TypeError, AttributeError):  # no hash guards a cover
        for attempt in cover.get("attempts", []):
            sent = attempt.get("action") or attempt.get("question")
            say((f"{attempt['at']!s:>4}  ", "dim"), f"{sent} gave {attempt['answer'][:300]}")


def say_answer(value: object, indent: str = "", label: str = "") -> None:
    """An outline: whatever fits on a line stays on one."""
    text = value if isinstance(value, str) else json.dumps(value)
    parts: list[tuple[str, object]] = []
    if isinstance(value, dict):
        parts = [(f"{key}:", each) for key, each in value.items()]
    elif isinstance(value, list) and any(isinstance(each, dict) for each in value):
        parts = [("-", each) for each in value]
    if label and (len(text) <= _LINE or not parts):
        say(indent, (label, "bold"), f" {text}")
        return
    inner = indent.replace("-", " ") + "  " * bool(label)
    if label and label != "-":
        say(indent, (label, "bold"))
    for number, (key, each) in enumerate(parts):
        # An entry of a list starts on the line of its dash.
        say_answer(each, f"{indent}- " if label == "-" and not number else inner, key)


@contextmanager
def _foreign_view() -> Iterator[None]:
    """A seat log is never refolded, so its views and facts may hold anything."""
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError):
        raise BadInput("This release can't draw that log. `tactics show --json` prints its view.") from None
