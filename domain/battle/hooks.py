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
    holder: Holder
    handler: Callable[..., None]
    numbers: frozenset[str]


class Listener(NamedTuple):
    """A subscription as a moment keeps it, with its place in the moment's order."""

    place: int
    trait: str
    handler: Callable[..., None]
    numbers: frozenset[str]


_LISTENER = itemgetter(0)

MOMENTS: list["Moment[Any]"] = []


class Moment(Generic[O]):
    """Lower orders go first, and ties by the trait's id, so the order of imports never matters."""

    def __init__(self) -> None:
        self.subscriptions: list[Subscription] = []
        self._listeners: list[dict[str, list[Listener]]] = [{} for _ in Holder]
        """By kind of holder, then by trait."""
        self._held: set[str] = set()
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
            self.subscriptions.append(Subscription(order, name, holder, handler, frozenset(numbers)))
            self.subscriptions.sort(key=lambda each: (each.order, each.trait, each.handler.__name__))
            self._listeners = [{} for _ in Holder]
            for place, each in enumerate(self.subscriptions):
                listener = Listener(place, each.trait, each.handler, each.numbers)
                self._listeners[each.holder].setdefault(each.trait, []).append(listener)
            self._held.add(name)
            return handler

        return subscribe

    def __call__(self, occasion: O) -> O:
        """A trait is heard if it is held both as the moment begins and when its turn comes."""
        of_actor, of_target, of_skill, of_anyone, of_rules = self._listeners
        in_play = occasion.battle.ever_held
        if not (of_rules or of_skill) and in_play.isdisjoint(self._held):
            return occasion
        actor, target = occasion.actor, occasion.target
        due: list[tuple[Listener, Unit, Mapping[str, Numbers] | None]] = []
        # Loops, not comprehensions, each of which would cost a call: every hit comes here a dozen times.
        for listeners, unit in (of_actor, actor), (of_target, target):
            if listeners:
                for name in listeners.keys() & unit.traits.keys():
                    for each in listeners[name]:
                        due.append((each, unit, None))
        if of_skill:
            for name in (keywords := occasion.keywords):
                for each in of_skill.get(name, ()):
                    due.append((each, actor, keywords))
        for name in of_anyone:
            for unit in occasion.battle.units if name in in_play else ():
                if name in unit.traits:
                    due += [(each, unit, None) for each in of_anyone[name]]
        if of_rules:
            for name in of_rules:
                due.append((of_rules[name][0], actor, {name: {}}))
        if len(due) > 1:
            due.sort(key=_LISTENER)
        for (_, trait, handler, wanted), unit, held in due:
            numbers = (held or unit.traits).get(trait)
            if numbers is not None and (unit.standing or unit is actor or unit is target):
                occasion.source = trait
                if numbers.keys() != wanted:
                    every = occasion.battle.book.traits[trait].numbers | numbers
                    numbers = {name: every[name] for name in wanted}
                handler(occasion, unit, **numbers)
        return occasion
