"""Turns a match into a save: a position to play on from, with its world seed but no dice secret."""

from typing import Annotated, Literal

from pydantic import Field

from tactics.domain.base_model import Digest, Model
from tactics.domain.canonical_json import Json, canonical, digest
from tactics.domain.errors import BadInput, Refusal
from tactics.domain.match import Match
from tactics.projections.replay_report import LARGEST_LINE
from tactics.projections.views import view

SAVE_FORMAT = 1
LARGEST_SAVE = LARGEST_LINE - 2**12
"""A loaded save goes into the first line of a log, and must leave room for the rest of that line."""


class SaveFile(Model):
    save: Literal["tactics"]
    format: Annotated[int, Field(ge=1)]
    game: str
    kind: Literal["position", "view"]
    edits: list[Json]
    options: Json = Field(default_factory=dict)
    """Of an outside game, whose position need not say how many seats it has, or the like."""
    position: Json
    digest: Digest


def make_save(match: Match, seat: str | None) -> Json:
    """In a game with secrets between players, only one seat's view can be saved."""
    if match.absent:
        raise Refusal("not_started", "There is nothing to save until every seat has joined.")
    game, position = match.opened.game, match.game.saved_position(match.state)
    if position is None and seat is None:
        no_saves = match.opened.package and not match.game.defines("saved_position")
        why = f"The game {game} has no saves to play on from" if no_saves else f"A {game} match has secrets"
        raise BadInput(f"{why}, so its save is one seat's view. Name the seat with --as.")
    save = {
        "save": "tactics",
        "format": SAVE_FORMAT,
        "game": game,
        "kind": "view" if position is None else "position",
        "edits": match.opened.edits,
        **({"options": match.game.options_json} if match.opened.package else {}),
        "position": _without_secret(view(match, seat or "")) if position is None else position,
    }
    if len(canonical(save)) > LARGEST_SAVE:
        raise BadInput(
            f"The save would be past the limit of {LARGEST_SAVE:,} bytes, and could not be loaded."
        )
    return save | {"digest": digest(save)}


def _without_secret(seen: Json) -> Json:
    """A finished match's view shows the dice secret, which a save must never hold."""
    return seen | {"dice": seen["dice"] | {"secret": None, "nonces": None}}
