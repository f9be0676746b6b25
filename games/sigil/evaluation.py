"""How the bot `search` judges a position and a team, in hundredths of an HP.

The weights were fitted to the results of its matches against itself. They are not in `data/`, where a change
would give the tables another digest.
"""

from tactics.domain.sigil.board import distance
from tactics.domain.sigil.options import Options
from tactics.domain.sigil.state import OTHER, State
from tactics.domain.sigil.tables import Card, HeroCard, Passive, Side, Tables

WIN = 10**9

HP = 100
LAST_HP = 60
"""On top of that, for each HP that one good card could take away, so that the weakest are finished off."""
GOOD_HIT = 4
RANGE = 70
ATK = 120
TURN_LEFT = 550
"""A unit that has yet to act this round."""
TILE_OUT_OF_RANGE = 20
"""Against a unit that ends its turn far from every enemy, or it would have no reason to close in."""
SIGIL = 70
CARD_HP = 42
"""Each HP that a card in the hand deals or heals."""

DRAFTED_ATK = 300
DRAFTED_CARD_HP = 240
"""Each HP that a hero's average card deals."""
DRAFTED_PASSIVES: dict[Passive | None, int] = {
    "Anchor": 300,
    "Death Touch": 800,
    "Guardian": 200,
    "Resonance": 200,
    "Shadow Step": 800,
    "Soul Drain": 400,
    "Spotter": 600,
    "Steadfast": 300,
    "Symbiosis": 600,
}


class Evaluation:
    def __init__(self, tables: Tables, options: Options) -> None:
        self._tables, self._options = tables, options
        self._cards = {name: self._card_worth(card) for name, card in tables.every_card.items()}

    def lead(self, state: State, side: Side) -> int:
        """How far a side is ahead, if the turn at hand were to end now."""
        if result := state.result:
            return 0 if not result.winner else WIN if result.winner == side else -WIN
        return self._strength(state, side) - self._strength(state, OTHER[side])

    def hero_worth(self, name: str) -> int:
        """In the draft. It goes by the tables, so it follows edited data."""
        hero, suites = self._tables.heroes[name], ("small", self._options.suite)
        cards = [card for card in self._tables.cards.values() if card.hero == name and card.suite in suites]
        in_cards = sum(DRAFTED_CARD_HP * (2 * self._damage(card) + card.heal) // 2 for card in cards)
        in_stats = HP * (hero.max_hp + hero.range) + DRAFTED_ATK * hero.atk
        return in_stats + in_cards // max(1, len(cards)) + DRAFTED_PASSIVES.get(hero.passive, 0)

    def _strength(self, state: State, side: Side) -> int:
        camp, active = state.sides[side], state.turn and state.turn.unit
        total = sum(map(self._cards.__getitem__, camp.hand))
        for unit in camp.living:
            hp, hero = unit.hp, unit.hero
            total += HP * hp + LAST_HP * min(hp, GOOD_HIT) + RANGE * hero.range + ATK * hero.atk
            if unit is active:
                nearest = min([distance(unit.tile, enemy.tile) for enemy in state.enemies(unit)])
                total -= TILE_OUT_OF_RANGE * max(0, nearest - hero.range)
            elif not unit.acted:
                total += TURN_LEFT
        return total

    def _card_worth(self, card: Card) -> int:
        return CARD_HP * (self._damage(card) + card.heal) + (0 if type(card) is HeroCard else SIGIL)

    def _damage(self, card: Card) -> int:
        is_flat = self._options.card_damage == "flat" and card.kind != "dash-attack"
        return (card.damage if is_flat else card.bonus) + card.splash
