"""An event-sourced match backend for turn-based tactics games.

The names in `__all__`, here and in the modules beside this one, are the public API.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tactics.application.bots.user_bots import BotFailed
    from tactics.application.client.connection import Connection
    from tactics.application.client.joining import connect
    from tactics.application.client.transport import Unreachable
    from tactics.application.content.scenarios import ScenarioFailed
    from tactics.application.logs.incidents import Incident
    from tactics.application.referee.imagining import imagine
    from tactics.application.referee.match_database import Referee
    from tactics.application.referee.match_handle import Match, load, new
    from tactics.application.storage.errors import StoreError
    from tactics.application.verification.replay import replay, replay_all
    from tactics.domain.errors import BadInput, Refusal, TacticsError
    from tactics.projections.replay_report import BadLog, Report

__all__ = [
    "BadInput",
    "BadLog",
    "BotFailed",
    "Connection",
    "Incident",
    "Match",
    "Referee",
    "Refusal",
    "Report",
    "ScenarioFailed",
    "StoreError",
    "TacticsError",
    "Unreachable",
    "connect",
    "imagine",
    "load",
    "new",
    "replay",
    "replay_all",
]

# Imported on first use, so that `tactics --help` loads no game and `tactics replay` no database.
_MODULES = {
    "application.bots.user_bots": ("BotFailed",),
    "application.referee.imagining": ("imagine",),
    "application.client.transport": ("Unreachable",),
    "application.client.connection": ("Connection",),
    "application.client.joining": ("connect",),
    "domain.errors": ("BadInput", "Refusal", "TacticsError"),
    "application.logs.incidents": ("Incident",),
    "application.referee.match_handle": ("Match", "load", "new"),
    "application.referee.match_database": ("Referee",),
    "projections.replay_report": ("BadLog", "Report"),
    "application.verification.replay": ("replay", "replay_all"),
    "application.content.scenarios": ("ScenarioFailed",),
    "application.storage.errors": ("StoreError",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _MODULES.items():
            if name in names:
                return getattr(import_module(f"tactics.{module}"), name)
        if name == "pettingzoo":  # not in `__all__`, since it needs an extra
            return import_module("tactics.pettingzoo")
        raise AttributeError(f"module 'tactics' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
