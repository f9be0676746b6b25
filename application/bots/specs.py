"""Bots as a command line names them: by NAME, or as `module:name`."""

from collections.abc import Mapping
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

import orjson

from tactics.application.bots.importing import import_from
from tactics.application.bots.processes import prints_to_stderr
from tactics.application.bots.user_bots import BotCode, BotFailed, checked_code
from tactics.application.content.registry import describe_fault
from tactics.application.installation.files import atomic_write, read_text
from tactics.application.installation.home import home
from tactics.domain.errors import quoted


class BotPath(NamedTuple):
    """Where a bot's code is. Only a user's own command makes one: no log, request or database does."""

    text: str
    folder: str
    """Searched first, as `python -m` searches the current one."""

    def __str__(self) -> str:
        return self.text

    def load(self) -> BotCode:
        module, _, name = self.text.rpartition(":")
        try:
            code = attrgetter(name)(import_from(module, Path(self.folder)))
        except (Exception, SystemExit) as error:
            raise BotFailed(f"The bot {self} can't be loaded: {describe_fault(error)}") from error
        return checked_code(self.text, code)


def read_bot(text: str) -> str | BotPath:
    """What `bots=` takes for it. Code is loaded at once, so that a fault shows before any match opens."""
    if ":" not in (text := text.strip()):
        if "." in text:  # which no bot's name has
            raise BotFailed(f"Give a bot of your own as module:name or file.py:name, not {quoted(text)}.")
        return text
    with prints_to_stderr():
        (path := BotPath(text, str(Path.cwd()))).load()
    return path


def remember_bots(match: str, bots: Mapping[str, str | BotPath]) -> None:
    """For later commands on a stored match. Not in the database, which may be somebody else's."""
    if paths := {seat: bot._asdict() for seat, bot in bots.items() if isinstance(bot, BotPath)}:
        _record(match).parent.mkdir(parents=True, exist_ok=True)
        with atomic_write(_record(match), private=True) as file:
            file.write(orjson.dumps(paths))


def remembered_bots(match: str) -> dict[str, BotPath]:
    if not (path := _record(match)).exists():
        return {}
    try:
        return {seat: BotPath(**each) for seat, each in orjson.loads(read_text(path)).items()}
    except (ValueError, TypeError, AttributeError):
        raise BotFailed(f"{path} is damaged. Delete it, and give the match's bots with --bot.") from None


def _record(match: str) -> Path:
    return home() / "bots" / f"{match}.json"
