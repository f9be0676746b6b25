"""How traits take part in the rules: by subscribing to typed moments, in an explicit order.

A handler is given the moment and the unit that holds its trait. Its keyword-only parameters are that
trait's numbers, which the data must supply.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any, Concatenate, Generic, TypeVar

from tactics.domain.battle.moment_subscriptions import Holder, Subscription
from tactics.domain.battle.state import Battle
from tactics.domain.battle.tables.field_types import Numbers
from tactics.domain.battle.units import Call, Unit


@dataclass(slots=True)
class MomentData:
    """What every handler is given. Where only one unit is concerned, it is both `actor` and `target`."""

    battle: Battle
    actor: Unit
    target: Unit
    source: str = field(default="", kw_only=True)
    """The trait whose handler is running, to name in factors and facts."""

    @property
    def keywords(self) -> Mapping[str, Numbers]:
        return {}


D = TypeVar("D", bound=MomentData)
Handler = Callable[Concatenate[D, Unit, ...], None]


_RANK = itemgetter(0)
_ACTOR, _TARGET = Holder.ACTOR, Holder.TARGET

MOMENTS: list["Moment[Any]"] = []
SUBSCRIBED: list[Subscription] = []
"""In the order made. A new one outdates the handlers that were looked up before it."""
_MOMENTS_OF: dict[str, set["Moment[Any]"]] = defaultdict(set)
"""For each trait, the moments that it subscribes to as the actor's or the target's."""


def add_trait(unit: Unit, trait: str, numbers: Numbers) -> None:
    """Gives a unit a trait, or new numbers for one that it has."""
    if trait in unit.traits:
        remove_trait(unit, trait)
    unit.traits = unit.traits | {trait: numbers}
    unit.side.ever_held.add(trait)
    if moments := _MOMENTS_OF.get(trait):
        unit.as_actor, unit.as_target = unit.as_actor.copy(), unit.as_target.copy()
        for moment in moments:
            moment.index_handlers(unit, trait)


def remove_trait(unit: Unit, trait: str) -> None:
    unit.traits, unit.as_actor, unit.as_target = (
        unit.traits.copy(),
        unit.as_actor.copy(),
        unit.as_target.copy(),
    )
    del unit.traits[trait]
    for moment in _MOMENTS_OF.get(trait, ()):
        for calls in unit.as_actor, unit.as_target:
            if moment in calls:
                calls[moment] = tuple(call for call in calls[moment] if call[1].trait != trait)


class Moment(Generic[D]):
    """Lower orders go first, and ties by the trait's id, so the order of imports never matters.

    Every hit runs a dozen moments, so a unit's handlers are looked up once, when it gains a trait.
    """

    def __init__(self) -> None:
        self.subscriptions: list[Subscription] = []
        self._ranked: list[dict[str, list[tuple[int, Subscription]]]] = [{} for _ in Holder]
        """Subscriptions by kind of holder and then by trait, each with its rank in the order."""
        self._keywords, self._auras = self._ranked[Holder.SKILL], self._ranked[Holder.ANYONE]
        self._rules: tuple[Call, ...] = ()
        self._traits: set[str] = set()
        MOMENTS.append(self)

    def actor(self, trait: str, order: int = 0) -> Callable[[Handler[D]], Handler[D]]:
        return self._subscribe(trait, Holder.ACTOR, order)

    def target(self, trait: str, order: int = 0) -> Callable[[Handler[D]], Handler[D]]:
        return self._subscribe(trait, Holder.TARGET, order)

    def keyword(self, trait: str, order: int = 0) -> Callable[[Handler[D]], Handler[D]]:
        """For a keyword of the skill in use. The handler is given the skill's user."""
        return self._subscribe(trait, Holder.SKILL, order)

    def anyone(self, trait: str, order: int = 0) -> Callable[[Handler[D]], Handler[D]]:
        """For an aura: called for each standing holder, in unit order."""
        return self._subscribe(trait, Holder.ANYONE, order)

    def always(self, order: int = 0) -> Callable[[Handler[D]], Handler[D]]:
        """For a general rule that takes its place among the traits. Logs show its function's name."""
        return self._subscribe("", Holder.RULES, order)

    def _subscribe(self, trait: str, holder: Holder, order: int) -> Callable[[Handler[D]], Handler[D]]:
        def subscribe(handler: Handler[D]) -> Handler[D]:
            code = handler.__code__
            numbers = code.co_varnames[code.co_argcount : code.co_argcount + code.co_kwonlyargcount]
            name = trait or handler.__name__
            SUBSCRIBED.append(Subscription(order, name, holder, handler, frozenset(numbers)))
            self.subscriptions.append(SUBSCRIBED[-1])
            self.subscriptions.sort(key=lambda each: (each.order, each.trait, each.handler.__name__))
            for ranked in self._ranked:
                ranked.clear()
            for rank, each in enumerate(self.subscriptions):
                self._ranked[each.holder].setdefault(each.trait, []).append((rank, each))
            self._rules = tuple((*each, None, None, {}) for [each] in self._ranked[Holder.RULES].values())
            self._traits.add(trait)
            if holder in (Holder.ACTOR, Holder.TARGET):
                _MOMENTS_OF[trait].add(self)
            return handler

        return subscribe

    def index_handlers(self, unit: Unit, trait: str) -> None:
        held = unit.traits[trait]
        for calls, ranked in (unit.as_actor, self._ranked[0]), (unit.as_target, self._ranked[1]):
            for rank, each in ranked.get(trait, ()):
                call = rank, each, each.holder, held, _numbers(unit, each, held)
                calls[self] = (*calls.get(self, ()), call)

    def has_listeners(self, battle: Battle) -> bool:
        """Lets hot code skip building a moment's data when no handler could run."""
        return bool(self._rules) or not battle.ever_held.isdisjoint(self._traits)

    def __call__(self, data: D) -> D:
        """Runs the handlers. One runs only if its trait is held both now and when its turn comes."""
        actor, target = data.actor, data.target
        due = self._rules
        if self in actor.as_actor:
            due += actor.as_actor[self]
        if self in target.as_target:
            due += target.as_target[self]
        if self._keywords and (keywords := data.keywords):
            for name, given in keywords.items():
                for rank, each in self._keywords.get(name, ()):
                    due += ((rank, each, None, None, _numbers(actor, each, given)),)
        if self._auras:
            for name in self._auras:
                if name in actor.side.ever_held:
                    due += self._aura_calls(name, data.battle)
        if not due:
            return data
        unit: Any
        for _, each, holder, held, numbers in sorted(due, key=_RANK) if len(due) > 1 else due:
            if holder is None:
                unit = actor
            else:
                unit = actor if holder is _ACTOR else target if holder is _TARGET else holder
                now = unit.traits.get(each.trait)
                if now is None or not (unit.standing or unit is actor or unit is target):
                    continue
                if now is not held:
                    numbers = _numbers(unit, each, now)
            data.source = each.trait
            if numbers:
                each.handler(data, unit, **numbers)
            else:
                each.handler(data, unit)
        return data

    def _aura_calls(self, trait: str, battle: Battle) -> tuple[Call, ...]:
        calls: tuple[Call, ...] = ()
        for unit in battle.units:
            if trait in unit.traits:
                for rank, each in self._auras[trait]:
                    calls += ((rank, each, unit, None, {}),)
        return calls


def _numbers(unit: Unit, subscription: Subscription, held: Numbers) -> Numbers:
    """What the handler asks for: the holder's own numbers, and otherwise the data's."""
    if held.keys() == subscription.numbers:
        return held
    if not subscription.numbers:
        return {}
    every = unit.tables.traits[subscription.trait].numbers | held
    if every.keys() == subscription.numbers:
        return every
    return {name: every[name] for name in subscription.numbers}
