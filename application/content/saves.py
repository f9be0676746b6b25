"""Saves: a position to go on from, with the seed of its world and no dice secret."""

from pathlib import Path
from typing import Annotated, BinaryIO, Literal, NamedTuple

from pydantic import Field

from tactics.application.content.registry import GAMES
from tactics.application.logs.reading import read_log
from tactics.application.logs.scanning import LARGEST_LINE
from tactics.domain.canonical_json import Json, canonical, digest
from tactics.domain.errors import BadInput, Refusal, quoted
from tactics.domain.match import Match
from tactics.domain.models import Digest, Model, parse
from tactics.projections.verdicts import BadLog, NotALog
from tactics.projections.views import view

SAVE_FORMAT = 1
LARGEST_SAVE = LARGEST_LINE - 2**12
"""It must fit in the first line of a log, with the rest of that line."""


class Save(NamedTuple):
    name: str
    """What to call it in an error."""
    game: str
    edits: list[Json]
    position: Json


class SaveFile(Model):
    save: Literal["tactics"]
    format: Annotated[int, Field(ge=1)]
    game: str
    kind: Literal["position", "view"]
    edits: list[Json]
    position: Json
    digest: Digest


def make_save(match: Match, seat: str | None) -> Json:
    """A game with secrets between players has only views to save."""
    if match.absent:
        raise Refusal("not_started", "There is nothing to save until every seat has joined.")
    game, position = match.opened.game, match.game.saved_position(match.state)
    if position is None and seat is None:
        raise BadInput(
            f"A {game} match has secrets, so its save is one seat's view. Name the seat with --as."
        )
    save = {
        "save": "tactics",
        "format": SAVE_FORMAT,
        "game": game,
        "kind": "view" if position is None else "position",
        "edits": match.opened.edits,
        "position": _without_secret(view(match, seat or "")) if position is None else position,
    }
    if len(canonical(save)) > LARGEST_SAVE:
        raise BadInput(
            f"The save would be past the limit of {LARGEST_SAVE:,} bytes, and could not be loaded."
        )
    return save | {"digest": digest(save)}


def _without_secret(seen: Json) -> Json:
    """A view discloses it once the match is over."""
    return seen | {"dice": seen["dice"] | {"secret": None, "nonces": None}}


def read_save(source: Path | BinaryIO) -> Save:
    path = str(source) if isinstance(source, Path) else "The file"
    try:
        lines = read_log(source)
        content = next(lines, {})
        goes_on = content.get("save") == "tactics" and next(lines, None) is not None
    except BadLog as fault:
        if isinstance(source, Path) and not source.is_file():
            raise BadInput(f"{path}: {fault}") from None
        if isinstance(fault, NotALog):
            raise BadInput(f"{path} is not a save.") from None
        raise BadInput(f"{path} is damaged, or is not a save. {fault}") from None
    if content.get("save") != "tactics":
        mend = " It is a log: `tactics import` stores one." if content.get("type") == "opened" else ""
        raise BadInput(f"{path} is not a save.{mend}")
    if type(content.get("format")) is int and content["format"] > SAVE_FORMAT:
        raise BadInput(
            f"{path} was saved by a newer release, in format {content['format']}. Upgrade tactics."
        )
    if isinstance(content.get("game"), str) and content["game"] not in GAMES:
        raise BadInput(f"{path} is a save of another game, {quoted(content['game'])}.")
    if goes_on:
        raise BadInput(f"{path} is damaged: there is more in it than one save.")
    if content.get("digest") != digest({key: value for key, value in content.items() if key != "digest"}):
        raise BadInput(f"{path} is damaged: it doesn't match its own digest.")
    save = parse(SaveFile, content, f"{path} is damaged")
    if save.kind == "view":
        raise BadInput(
            f"{path} is one seat's view of a {save.game} match, to be looked at and not played on."
        )
    return Save(path, save.game, save.edits, save.position)
