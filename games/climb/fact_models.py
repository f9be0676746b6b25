"""The shape of each of the climb's facts, for its schemas. Play never loads these."""

from typing import Literal

from tactics.application.protocol.fields import Documented
from tactics.domain.battle.interface.position_model import TileField
from tactics.domain.battle.tables.enums import Rarity
from tactics.domain.battle.tables.tower import Chest
from tactics.games.battle.fact_models import BATTLE_FACTS, UnitFact


class FloorShownFact(Documented):
    fact: Literal["floor_shown"]
    floor: int
    biome: str
    level: int


class TeamPickedFact(Documented):
    fact: Literal["team_picked"]
    team: list[str]


class BattleBeganFact(Documented):
    fact: Literal["battle_began"]
    biome: str


class ReinforcedFact(UnitFact):
    """A monster joined the battle."""

    fact: Literal["reinforced"]
    name: str
    tile: TileField


class EarnedFact(Documented):
    fact: Literal["earned"]
    gold: int


class FoundFact(Documented):
    fact: Literal["found"]
    item: str
    rarity: Rarity


class ChestOpenedFact(UnitFact):
    fact: Literal["chest_opened"]
    chest: Chest


class BattleWonFact(Documented):
    fact: Literal["battle_won"]
    floor: int


class BattleLostFact(Documented):
    fact: Literal["battle_lost"]
    floor: int


class GiftFact(Documented):
    fact: Literal["gift"]
    item: str


class ShopOpenedFact(Documented):
    fact: Literal["shop_opened"]
    floor: int


class BoughtFact(Documented):
    fact: Literal["bought"]
    item: str
    gold: int


class SoldFact(Documented):
    fact: Literal["sold"]
    item: str
    gold: int


class CombinedFact(Documented):
    fact: Literal["combined"]
    item: str
    into: str
    rarity: Rarity


FACTS: tuple[type[Documented], ...] = (
    *BATTLE_FACTS,
    *(FloorShownFact, TeamPickedFact, BattleBeganFact, ReinforcedFact, EarnedFact, FoundFact),
    *(ChestOpenedFact, BattleWonFact, BattleLostFact, GiftFact, ShopOpenedFact, BoughtFact, SoldFact),
    CombinedFact,
)
