"""How traits take part in the rules: by subscribing to typed moments, in an explicit order.

A handler is given the moment and the unit that holds its trait. Its keyword-only parameters are that
trait's numbers, which the data must supply.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, Concatenate, Generic, NamedTuple, TypeVar

from tactics.domain.battle.state import Battle
from tactics.domain.battle.tables.words import Numbers
from tactics.domain.battle.units import Unit


@dataclass(slots=True)
class Occasion:
    """What every moment carries. Where only one unit is concerned, it is both `actor` and `target`."""

    battle: Battle
    actor: Unit
    target: Unit
    source: str = field(default="", kw_only=True)
    """The trait whose handler is running, to name in factors and facts."""

    @property
    def keywords(self) -> Mapping[str, Numbers]:
        return {}


O = TypeVar("O", bound=Occasion)  # noqa: E741
Handler = Callable[Concatenate[O, Unit, ...], None]


class Holder(IntEnum):
    ACTOR = 0
    TARGET = 1
    SKILL = 2
    ANYONE = 3
    RULES = 4


class Subscription(NamedTuple):
    order: int
    trait: str
    holder: int
    handler: Callable[..., None]
    numbers: tuple[str, ...]


MOMENTS: list["Moment[Any]"] = []


class Moment(Generic[O]):
    """Lower orders go first, and ties by the trait's id, so the order of imports never matters."""

    def __init__(self) -> None:
        self.subscriptions: list[Subscription] = []
        MOMENTS.append(self)

    def actor(self, trait: str, order: int = 0) -> Callable[[Handler[O]], Handler[O]]:
        return self._subscribe(trait, Holder.ACTOR, order)

    def target(self, trait: str, order: int = 0) -> Callable[[Handler[O]], Handler[O]]:
        return self._subscribe(trait, Holder.TARGET, order)

    def keyword(self, trait: str, order: int = 0) -> Callable[[Handler[O]], Handler[O]]:
        """For a keyword of the skill in use. The handler is given the skill's user."""
        return self._subscribe(trait, Holder.SKILL, order)

    def anyone(self, trait: str, order: int = 0) -> Callable[[Handler[O]], Handler[O]]:
        """For an aura: called for each standing holder, in unit order."""
        return self._subscribe(trait, Holder.ANYONE, order)

    def always(self, order: int = 0) -> Callable[[Handler[O]], Handler[O]]:
        """For a general rule that takes its place among the traits. It goes by its function's name."""
        return self._subscribe("", Holder.RULES, order)

    def _subscribe(self, trait: str, holder: Holder, order: int) -> Callable[[Handler[O]], Handler[O]]:
        def subscribe(handler: Handler[O]) -> Handler[O]:
            code = handler.__code__
            numbers = code.co_varnames[code.co_argcount : code.co_argcount + code.co_kwonlyargcount]
            name = trait or handler.__name__
            self.subscriptions.append(Subscription(order, name, int(holder), handler, numbers))
            self.subscriptions.sort(key=lambda each: (each.order, each.trait, each.handler.__name__))
            return handler

        return subscribe

    def __call__(self, occasion: O) -> O:
        held = (occasion.actor.traits, occasion.target.traits, occasion.keywords)
        for each in self.subscriptions:
            _, trait, holder, handler, _ = each
            if holder < 3:
                if trait in held[holder]:
                    _call(
                        each,
                        occasion,
                        occasion.target if holder == 1 else occasion.actor,
                        held[holder][trait],
                    )
            elif holder == 3:
                for unit in [unit for unit in occasion.battle.units if trait in unit.traits]:
                    if (
                        unit.standing and trait in unit.traits
                    ):  # an earlier holder's handler may have changed that
                        _call(each, occasion, unit, unit.traits[trait])
            else:
                occasion.source = trait
                handler(occasion, occasion.actor)
        return occasion


def _call(subscription: Subscription, occasion: Occasion, holder: Unit, overrides: Numbers) -> None:
    occasion.source = subscription.trait
    if subscription.numbers:
        numbers = occasion.battle.book.traits[subscription.trait].numbers | overrides
        subscription.handler(occasion, holder, **{name: numbers[name] for name in subscription.numbers})
    else:
        subscription.handler(occasion, holder)
