"""How traits take part in the rules: by subscribing to typed moments, in an explicit order.

A handler is given the moment and the unit that holds its trait. Its keyword-only parameters are that
trait's numbers, which the data must supply.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from operator import itemgetter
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


_ANYONE, _RULES = int(Holder.ANYONE), int(Holder.RULES)
_PLACE = itemgetter(0)

MOMENTS: list["Moment[Any]"] = []


class Moment(Generic[O]):
    """Lower orders go first, and ties by the trait's id, so the order of imports never matters."""

    def __init__(self) -> None:
        self.subscriptions: list[Subscription] = []
        self._places: list[dict[str, list[int]]] = [{} for _ in Holder]
        """For each kind of holder, where each trait's subscriptions stand in the order."""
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
            self._places = [{} for _ in Holder]
            for place, each in enumerate(self.subscriptions):
                self._places[each.holder].setdefault(
                    each.trait if each.holder < Holder.RULES else "", []
                ).append(place)
            return handler

        return subscribe

    def __call__(self, occasion: O) -> O:
        """A trait is heard if it is held both as the moment begins and when its turn comes."""
        of_actor, of_target, of_skill, of_anyone, of_rules = self._places
        actor, target = occasion.actor, occasion.target
        due: list[tuple[int, Unit, Mapping[str, Numbers] | None]] = []
        for places, unit, keywords in (
            (of_actor, actor, None),
            (of_target, target, None),
            (of_skill, actor, occasion.keywords),
        ):
            if places:
                for name in unit.traits if keywords is None else keywords:
                    if name in places:
                        for at in places[name]:
                            due.append((at, unit, keywords))  # noqa: PERF401  (a comprehension costs a call)
        for name in of_anyone:
            for unit in occasion.battle.units:
                if name in unit.traits:
                    due += [(at, unit, None) for at in of_anyone[name]]
        if of_rules:
            due += [(at, actor, None) for at in of_rules[""]]
        if len(due) > 1:
            due.sort(key=_PLACE)
        for at, unit, held in due:
            _, trait, holder, handler, wanted = self.subscriptions[at]
            occasion.source = trait
            if holder == _RULES:
                handler(occasion, unit)
            elif (overrides := (held or unit.traits).get(trait)) is not None and (
                holder != _ANYONE or unit.standing
            ):
                numbers = occasion.battle.book.traits[trait].numbers | overrides
                handler(occasion, unit, **{name: numbers[name] for name in wanted})
        return occasion
