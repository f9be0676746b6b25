"""Sets up battles for tests. It goes through scenarios and the public API, as any user would."""

from functools import partial

import tactics
from tactics.application.verification.replay import replay_events
from tests.domain.sigil.stage import Facts


def roll(fraction):
    """The 32-bit value that stands for a roll from 0 up to 1."""
    return int(fraction * 2**32)


LOW, MIDDLE, HIGH = 0, roll(0.5), 2**32 - 1
HIT, MISS = LOW, HIGH


def hero(name, **overrides):
    return {"hero": name, **overrides}


def monster(name, **overrides):
    return {"monster": name, **overrides}


def dummy(**overrides):
    """A target with nothing to it: no DEF, element, place in the triangle or Move. Its Strike deals 1."""
    plain = {"max_hp": 1000, "atk": 0, "defense": 0, "move": 0, "skills": [], "ultimate": None}
    return monster("Crowned Slime", **{"size": "normal", "element": None} | plain | overrides)


warrior, goblin = partial(hero, "Warrior"), partial(monster, "Goblin")


def fight(drawing, *, rolls=(), scenario=None, game="climb", options=None, **units):
    """Heroes against monsters, with the heroes to play.

    The dice give `rolls`, and then MIDDLE for ever after: a hit at middling damage, and no crit.
    """
    table = {"game": game, "map": drawing, "units": units, "rolls": [*rolls, *[MIDDLE] * 300]}
    return Fight(tactics.new(game, seed=1, options=options, scenario=table | (scenario or {})), units)


def duel(drawing, **more):
    """Versus, with Blue to play. Red's heroes need `side="red"`."""
    return fight(drawing, game="versus", **more)


class Outcome(Facts):
    @property
    def damage(self):
        """Of the first hit."""
        return self.of("hit", "damage")[0]

    def hits(self):
        """Each hit's target and damage, in order, but for counters and ripostes."""
        return [
            (each["unit"], each["damage"])
            for each in self.of("hit")
            if each["how"] not in ("counter", "riposte")
        ]


class Fight:
    """Units go by their labels on the map, in what is sent and in the facts that come back."""

    def __init__(self, match, units):
        self.match = match
        fixed = [label for label, unit in units.items() if unit.get("role", "hero") in ("hero", "monster")]
        summons = [label for label in units if label not in fixed]
        self.ids = {label: number for number, label in (*enumerate(fixed, 1), *enumerate(summons, 17))}

    def do(self, do, unit=None, *, seat=None, **details):
        """The facts as the referee has them, fog or no fog."""
        events = self.match.events
        self.match.act(seat or self.match.to_act[0], {"do": do} | self._sent(unit, details))
        return Outcome(
            self._labelled(fact)
            for event in self.match.service.runtime.store.history(self.match.id, events - 1)
            for fact in event.facts
        )

    def ask(self, ask, unit=None, *, seat=None, **details):
        return self.match.ask(seat or self.match.to_act[0], {"ask": ask} | self._sent(unit, details))

    def use(self, unit, skill, *picks, **details):
        return self.do("use_skill", unit, skill=skill, picks=picks, **details)

    def attack(self, unit, target):
        return self.use(unit, "Strike", target)

    def ability(self, unit, *picks):
        return self.do("use_ability", unit, picks=picks)

    def move(self, unit, x, y):
        return self.do("move", unit, to=[x, y])

    def end_turn(self):
        return self.do("end_turn")

    def forecast(self, unit, skill, *picks, **details):
        return self.ask("forecast", unit, skill=skill, picks=picks, **details)

    @property
    def rolled(self):
        """The label of each roll that the last action made."""
        return [label for label, _ in self.match.read(lambda live: live.match).context.dice.rolled]

    @property
    def battle(self):
        """As the watcher sees it."""
        return self.match.view()["position"]["battle"]

    def rebuilt(self, seat):
        """The battle on which that seat's questions are answered."""
        *_, (live, _) = replay_events(self.match.log())
        return live.game.battle_from_view(self.match.view(seat)["position"]["battle"])

    def __getitem__(self, unit):
        return self.battle["units"][str(self.ids.get(unit, unit))]

    def __contains__(self, unit):
        return str(self.ids.get(unit, unit)) in self.battle["units"]

    def hp(self, unit):
        return self[unit]["hp"]

    def tile(self, unit):
        return tuple(self[unit]["tile"])

    def statuses(self, unit):
        return {name: status["count"] for name, status in self[unit]["statuses"].items()}

    def _sent(self, unit, details):
        sent = details | ({} if unit is None else {"unit": self.ids.get(unit, unit)})
        if "target" in sent:
            sent["target"] = self.ids.get(sent["target"], sent["target"])
        if "picks" in sent:
            sent["picks"] = [
                list(each) if isinstance(each, tuple | list) else self.ids.get(each, each)
                for each in sent["picks"]
            ]
        return sent

    def _labelled(self, fact):
        labels = {number: label for label, number in self.ids.items()}
        return fact | {
            key: labels.get(fact[key], fact[key]) for key in ("unit", "by", "instead_of") if key in fact
        }
