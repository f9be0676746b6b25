"""Bots as a command line names them: by NAME, or as `module:name`."""

import sys
from contextlib import redirect_stdout
from importlib import import_module
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

import orjson

from tactics.application.bots.user_bots import BotCode, BotFailed, checked_code
from tactics.application.content.registry import describe_fault
from tactics.application.installation.files import atomic_write, read_text
from tactics.application.installation.home import home


class BotPath(NamedTuple):
    """Where a bot's code is. Only a user's own command makes one: no log, request or database does."""

    text: str
    folder: str
    """Searched first, as `python -m` searches the current one."""

    def __str__(self) -> str:
        return self.text

    def load(self) -> BotCode:
        module, _, name = self.text.rpartition(":")
        folder = Path(self.folder)
        if module.lower().endswith(".py"):
            folder, module = (folder / module).parent, Path(module).stem
        if str(folder) not in sys.path:
            sys.path.insert(0, str(folder))
        try:
            with redirect_stdout(sys.stderr):
                code = attrgetter(name)(import_module(module))
        except (Exception, SystemExit) as error:
            raise BotFailed(f"The bot {self} can't be loaded: {describe_fault(error)}") from error
        return checked_code(self.text, code)


def read_bot(text: str) -> str | BotPath:
    """What `bots=` takes for it. Code is loaded at once, so that a fault shows before any match opens."""
    if ":" not in (text := text.strip()):
        return text
    (path := BotPath(text, str(Path.cwd()))).load()
    return path


def remember_bots(match: str, bots: dict[str, str | BotPath]) -> None:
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
