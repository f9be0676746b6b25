"""Reads a save file, and says what is wrong with one that can't be loaded."""

from pathlib import Path
from typing import BinaryIO, NamedTuple

from tactics.application.content.registry import GAMES
from tactics.application.logs.reading import read_log
from tactics.domain.base_model import parse
from tactics.domain.canonical_json import Json, digest
from tactics.domain.errors import BadInput, quoted
from tactics.projections.replay_report import BadLog, NotALog
from tactics.projections.saves import SAVE_FORMAT, SaveFile


class Save(NamedTuple):
    name: str
    """What error messages call the file."""
    game: str
    edits: list[Json]
    position: Json
    options: Json


def read_save(source: Path | BinaryIO) -> Save:
    path = str(source) if isinstance(source, Path) else "The file"
    try:
        lines = read_log(source)
        content = next(lines, {})
        has_more = content.get("save") == "tactics" and next(lines, None) is not None
    except BadLog as fault:
        if isinstance(source, Path) and not source.is_file():
            raise BadInput(f"{path}: {fault}") from None
        if isinstance(fault, NotALog):
            raise BadInput(f"{path} is not a save.") from None
        raise BadInput(f"{path} is damaged, or is not a save. {fault}") from None
    if content.get("save") != "tactics":
        hint = " It is a log: `tactics import` stores one." if content.get("type") == "opened" else ""
        raise BadInput(f"{path} is not a save.{hint}")
    if type(content.get("format")) is int and content["format"] > SAVE_FORMAT:
        raise BadInput(
            f"{path} was saved by a newer release, in format {content['format']}. Upgrade tactics."
        )
    if isinstance(content.get("game"), str) and content["game"] not in GAMES:
        raise BadInput(f"{path} is a save of another game, {quoted(content['game'])}.")
    if has_more:
        raise BadInput(f"{path} is damaged: there is more in it than one save.")
    if content.get("digest") != digest({key: value for key, value in content.items() if key != "digest"}):
        raise BadInput(f"{path} is damaged: it doesn't match its own digest.")
    save = parse(SaveFile, content, f"{path} is damaged")
    if save.kind == "view":
        raise BadInput(
            f"{path} is one seat's view of a {save.game} match, to be looked at and not played on."
        )
    return Save(path, save.game, save.edits, save.position, save.options)
