"""All that a game needs to plug in: subclass `Game`, and name it under the `tactics.games` entry point."""

from tactics.application.content.encoding import Encoding, Feature
from tactics.application.content.game import DebugTools, Game, PlayerRecords, random_action
from tactics.domain.base_model import Model, parse
from tactics.domain.canonical_json import Json
from tactics.domain.context import Context
from tactics.domain.dice import Dice, Pcg32
from tactics.domain.errors import BadInput, Refusal
from tactics.domain.game import WATCHER
from tactics.domain.result import Result
from tactics.domain.rules_revisions import Mend, Revision
from tactics.projections.story import Narrator, Picture, Span

__all__ = [
    "WATCHER",
    "BadInput",
    "Context",
    "DebugTools",
    "Dice",
    "Encoding",
    "Feature",
    "Game",
    "Json",
    "Mend",
    "Model",
    "Narrator",
    "Pcg32",
    "Picture",
    "PlayerRecords",
    "Refusal",
    "Result",
    "Revision",
    "Span",
    "parse",
    "random_action",
]
