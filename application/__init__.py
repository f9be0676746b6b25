"""An event-sourced match backend for turn-based tactics games.

The names in `__all__`, and `tactics.sigil.Campaign`, are the public surface. The rest may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tactics.client.calls import Unreachable
    from tactics.client.connection import Connection
    from tactics.client.joining import connect
    from tactics.domain.errors import BadInput, Refusal, TacticsError
    from tactics.incidents import Incident
    from tactics.matches.handle import Match, load, new
    from tactics.matches.referee import Referee
    from tactics.projections.verdicts import BadLog, Report
    from tactics.replaying import replay, replay_all
    from tactics.scenarios import ScenarioFailed
    from tactics.storage.errors import StoreError

__all__ = [
    "BadInput",
    "BadLog",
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
    "load",
    "new",
    "replay",
    "replay_all",
]

# Imported on first use, so that `tactics --help` loads no game and `tactics replay` no database.
_MODULES = {
    "client.calls": ("Unreachable",),
    "client.connection": ("Connection",),
    "client.joining": ("connect",),
    "domain.errors": ("BadInput", "Refusal", "TacticsError"),
    "incidents": ("Incident",),
    "matches.handle": ("Match", "load", "new"),
    "projections.verdicts": ("BadLog", "Report"),
    "matches.referee": ("Referee",),
    "replaying": ("replay", "replay_all"),
    "scenarios": ("ScenarioFailed",),
    "storage.errors": ("StoreError",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _MODULES.items():
            if name in names:
                return getattr(import_module(f"tactics.{module}"), name)
        raise AttributeError(f"module 'tactics' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
