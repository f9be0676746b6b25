"""The shape of the answer to each of Sigil's questions, for its schemas and its routes."""

from typing import Literal

from tactics.application.protocol.fields import Action, Documented, FullFact
from tactics.domain.base_model import Model
from tactics.domain.sigil.tables import Card, HeroCard, Passive, Role, Side


class SigilEntry(Card):
    text: str
    cost: Literal["free", "turn"]


class HeroCardEntry(HeroCard):
    text: str
    cost: Literal["action"]
    assist_text: str


class HeroEntry(Documented):
    max_hp: int
    atk: int
    move: int
    range: int
    init: int
    passive: Passive | None
    role: Role
    text: str


class Draft(Documented):
    roster: list[str]
    order: list[Side]
    places: dict[Role, int]
    """How many heroes of each role make a team."""


class Topic(Documented):
    topic: str
    text: str


class CardsAnswer(Documented):
    cards: dict[str, SigilEntry | HeroCardEntry]
    heroes: dict[str, HeroEntry]
    suites: dict[str, list[str]]
    """By hero, the cards that it brings to its side's deck."""
    draft: Draft
    high_ground_bonus: int
    how_to_play: list[Topic]


class Choice(Documented):
    action: Action
    facts: list[FullFact]
    """What would follow from an attack or a cast."""


class ForecastAnswer(Documented):
    choices: list[Choice]
    barred: dict[str, str]
    """By card or hero, why it can't be played or picked."""


ANSWERS: dict[str, type[Model]] = {"cards": CardsAnswer, "forecast": ForecastAnswer}
