"""The shape of the files in `data/sigil/`."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from decimal import Decimal
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, Strict, model_validator

from tactics.domain.base_model import Model, Name, pair
from tactics.domain.errors import quoted, unknown
from tactics.domain.sigil.board import Tile, adjacency, written
from tactics.domain.table_faults import Fault, raise_any

Side = Literal["a", "b"]
Role = Literal["melee", "ranged"]
TrackName = Literal["page", "later"]
Kind = Literal[
    "dmg", "dmg-adj", "dmg-self-heal", "dmg-push", "dmg-pull",
    "push", "pull", "push-adj", "dash", "dash-attack", "swap", "heal", "heal-all",
]  # fmt: skip
Passive = Literal[
    "Anchor", "Bloodthirst", "Death Touch", "Guardian", "Pathfinder", "Resonance",
    "Shadow Step", "Soul Drain", "Spotter", "Steadfast", "Symbiosis",
]  # fmt: skip
_WITHOUT_AMOUNT: set[Passive] = {"Anchor", "Shadow Step", "Steadfast"}


TileField = Annotated[Tile, pair("a tile as [row, column]")]
Amount = Annotated[int, Field(ge=0, le=999)]
Positive = Annotated[int, Field(ge=1, le=999)]
Factor = Annotated[Decimal, Strict(False), Field(ge=0, le=999, decimal_places=3)]

_NUMBERS: dict[Kind, set[str]] = {
    "dmg": {"damage", "bonus"},
    "dmg-adj": {"damage", "bonus", "splash"},
    "dmg-self-heal": {"damage", "bonus", "heal"},
    "dmg-push": {"damage", "bonus", "tiles", "impact"},
    "dmg-pull": {"damage", "bonus", "tiles", "impact"},
    "push": {"tiles", "impact"},
    "pull": {"tiles", "impact"},
    "push-adj": {"tiles", "impact"},
    "dash": {"reach"},
    "dash-attack": {"bonus", "reach"},
    "swap": set(),
    "heal": {"heal"},
    "heal-all": {"heal"},
}
_ALL_NUMBERS = set().union(*_NUMBERS.values())


class Arcs(Model):
    front: Factor
    side: Factor
    rear: Factor


class Hero(Model):
    max_hp: Positive
    atk: Amount
    move: Amount
    range: Positive
    init: Amount
    passive: Passive | None = None
    amount: Amount = 0
    arcs: Arcs | None = None

    @property
    def role(self) -> Role:
        return "melee" if self.range == 1 else "ranged"


class Card(Model):
    """A sigil, or what a hero card shares with one."""

    kind: Kind
    damage: Amount = 0
    bonus: Amount = 0
    splash: Amount = 0
    heal: Amount = 0
    tiles: Amount = 0
    impact: Amount = 0
    reach: Amount = 0

    @model_validator(mode="after")
    def _has_the_numbers_of_its_kind(self) -> Self:
        raise_any(self._faults())
        return self

    def _faults(self) -> Iterator[Fault]:
        given, needed = self.model_fields_set & _ALL_NUMBERS, _NUMBERS[self.kind]
        optional = {"tiles", "impact"} if self.kind == "dash-attack" else set()
        if missing := needed - given:
            yield Fault(f"a {self.kind} card needs {' and '.join(sorted(missing))}.", ["kind", *missing])
        if idle := given - needed - optional:
            yield Fault(f"a {self.kind} card has no use for {' and '.join(sorted(idle))}.", ["kind"])


class Assist(Model):
    kind: Literal["step", "heal", "strike", "drain"]
    amount: Positive


class HeroCard(Card):
    hero: Name
    rarity: Literal["common", "epic", "legendary"]
    suite: Literal["small", "full"] = "small"
    assist: Assist


class Slot(Model):
    role: Role
    a: TileField
    b: TileField


class Rules(Model):
    rows: Annotated[int, Field(ge=2, le=16)]
    columns: Annotated[int, Field(ge=1, le=16)]
    high_ground_bonus: Amount
    arcs: Arcs
    opening_hand: Amount
    undos: Amount
    draft: list[Side]
    high_ground: list[TileField]
    round_limit: Positive
    outside_small_roster: list[Name]
    slots: Annotated[list[Slot], Field(min_length=1, max_length=9)]

    @cached_property
    def places(self) -> Counter[Role]:
        """How many heroes of each role make a team."""
        return Counter(slot.role for slot in self.slots)

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        raise_any(self._faults())
        return self

    def _faults(self) -> Iterator[Fault]:
        starts = [tile for slot in self.slots for tile in (slot.a, slot.b)]
        for key, tiles in ("slots", starts), ("high_ground", self.high_ground):
            for tile in tiles:
                if tile not in adjacency(self.rows, self.columns):
                    text = f"{key}: expected tiles on the board, found {written(tile)}."
                    yield Fault(text, [key, "rows", "columns"])
        if len(set(starts)) < len(starts):
            yield Fault("slots: expected a different tile for each unit.", ["slots"])
        if not self.draft.count("a") == self.draft.count("b") == len(self.slots):
            text = f"draft: expected {len(self.slots)} picks for each side, one for each slot."
            yield Fault(text, ["draft", "slots"])


class Mission(Model):
    title: Name
    boss: Name
    priority: list[Name]


class Track(Model):
    starters: list[Name]
    guests: list[Name]
    missions: Annotated[list[Mission], Field(min_length=1)]


class CampaignTable(Model):
    fill_order: list[Name]
    tracks: Annotated[dict[TrackName, Track], Field(min_length=2)]


class Weights(Model):
    attack: Factor
    walk: Factor
    lethal: Factor
    hit: Factor
    per_damage: Factor
    per_hp_drained: Factor
    hit_and_slide: Factor
    slide: Factor
    per_enemy_pushed: Factor
    heal: Factor
    least_dash: Amount
    assist: Factor


class Tables(Model):
    """One field a file. Canonical JSON keeps no order of keys, so no rule may depend on one."""

    rules: Rules
    heroes: Annotated[dict[Name, Hero], Field(max_length=100)]
    cards: Annotated[dict[Name, HeroCard], Field(max_length=1000)]
    sigils: Annotated[dict[Name, Card], Field(max_length=100)]
    campaign: CampaignTable
    ai: Weights

    @cached_property
    def every_card(self) -> dict[str, Card]:
        return {**self.cards, **self.sigils}

    def cards_of(self, heroes: Collection[str], suite: str) -> list[str]:
        """The cards that these heroes bring to a deck, in order of name."""
        suites = ("small", suite)
        return sorted(
            name for name, card in self.cards.items() if card.hero in heroes and card.suite in suites
        )

    def warnings(self) -> list[str]:
        owners = {card.hero for card in self.cards.values()}
        cardless = [
            f"heroes.toml: {name} has no cards. To give it one, add a card with hero = {quoted(name)} "
            "to cards.toml."
            for name in sorted(self.heroes.keys() - owners)
        ]
        return cardless + [
            f"heroes.toml: {name} has no amount, so its passive {hero.passive} does nothing."
            for name, hero in sorted(self.heroes.items())
            if hero.passive and hero.passive not in _WITHOUT_AMOUNT and not hero.amount
        ]

    @model_validator(mode="after")
    def _names_agree(self) -> Self:
        raise_any(self._faults())
        return self

    def _faults(self) -> Iterator[Fault]:
        rules, campaign = self.rules, self.campaign
        for name, card in self.cards.items():
            yield from self._unknown_heroes(f"cards.toml: {name}.hero", [card.hero])
            if name in self.sigils:
                yield Fault(f"sigils.toml: {name}: expected a name that no hero card has.")
        yield from self._unknown_heroes("rules.toml: outside_small_roster", rules.outside_small_roster)
        yield from self._unknown_heroes("campaign.toml: fill_order", campaign.fill_order)
        for name, track in campaign.tracks.items():
            bosses = [hero for mission in track.missions for hero in (mission.boss, *mission.priority)]
            named = [*track.starters, *track.guests, *bosses]
            yield from self._unknown_heroes(f"campaign.toml: tracks.{name}", named)
        yield from self._short_of_a_team("heroes.toml", set(self.heroes) - set(rules.outside_small_roster))
        if self.heroes.keys() >= set(campaign.fill_order):
            yield from self._short_of_a_team("campaign.toml: fill_order", set(campaign.fill_order))

    def _unknown_heroes(self, key: str, names: Iterable[str]) -> Iterator[Fault]:
        for name in dict.fromkeys(names):
            if name not in self.heroes:
                yield Fault(f"{key}: {unknown('hero', name, self.heroes)}", ["heroes"])

    def _short_of_a_team(self, key: str, names: set[str]) -> Iterator[Fault]:
        roles = Counter(self.heroes[name].role for name in names)
        for role, places in self.rules.places.items():
            if roles[role] < places:
                text = f"{key}: expected at least {places} {role} heroes, found {roles[role]}."
                yield Fault(text, ["heroes", "rules"])
