"""Sets up a climb in any state, by editing its save and loading it. Heroes' ids are their roster places."""

import json
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import tactics
from tactics.domain.canonical_json import digest
from tests.domain.sigil.stage import Facts

ROSTER = [
    *("Warrior", "Tank", "Mage", "Healer", "Ranger"),
    *("Assassin", "Gunslinger", "Dragon Knight", "Witch", "Knight"),
]


def climb(floor=1, *, seed=1, highest=None, level=None, gold=0, bag=(), options=None, heroes=None):
    """A run that has just arrived on `floor`, so in the shop on every 7th.

    `level` is every hero's, and `heroes` overrides any values by class: `{"Mage": {"level": 9}}`.
    Neither changes HP, ATK or DEF.
    """
    run = Climb(tactics.new("climb", seed=seed, options=options), options)
    if floor > 1 or highest or level or gold or bag or heroes:
        with run.edited() as position:
            position["run"]["highest"] = highest or floor
            position["gold"] = gold
            position["battle"]["sides"][0]["bag"] = list(bag)
            for name, hero in roster(position).items():
                hero |= ({"level": level} if level else {}) | (heroes or {}).get(name, {})
        run.travel(floor)
    return run


def with_chest(floor=1, **more):
    return next(run for seed in range(1, 50) if (run := climb(floor, seed=seed, **more)).position["chests"])


def roster(position):
    """All ten heroes by class, whether standing, fallen or on the bench."""
    battle = position["battle"]
    units = [*battle["units"].values(), *battle["sides"][0]["fallen"], *position["run"]["bench"]]
    return {unit["name"]: unit for unit in sorted(units, key=lambda u: u["id"]) if unit["role"] == "hero"}


def standing(position, role):
    battle = position["battle"]
    return [unit for unit in (battle["units"][str(id)] for id in battle["order"]) if unit["role"] == role]


def remove(position, unit):
    del position["battle"]["units"][str(unit["id"])]
    position["battle"]["order"].remove(unit["id"])


def put_beside(position, unit, other):
    """On a free tile next to `other`, which becomes plains."""
    battle, (x, y) = position["battle"], other["tile"]
    taken = [each["tile"] for each in battle["units"].values() if each is not unit]
    size = range(len(battle["map"]))
    x, y = unit["tile"] = next(
        tile
        for tile in ([x, y - 1], [x + 1, y], [x - 1, y], [x, y + 1])
        if tile not in taken and tile[0] in size and tile[1] in size
    )
    battle["map"][y] = battle["map"][y][:x] + "g" + battle["map"][y][x + 1 :]


class Climb:
    def __init__(self, match, options=None):
        self.match, self.options, self.seeds = match, options, count(1)

    def do(self, do, **details):
        return Facts(self.match.act("player", {"do": do, **details})["facts"])

    def ask(self, ask, **details):
        return self.match.ask("player", {"ask": ask, **details})

    def travel(self, floor):
        return self.do("travel", floor=floor)

    @contextmanager
    def edited(self):
        """Yields the save's position to change, and then goes on from it in a new match."""
        with TemporaryDirectory() as folder:
            path = Path(folder, "save.json")
            self.match.save(path)
            save = json.loads(path.read_text())
            del save["digest"]
            yield save["position"]
            path.write_text(json.dumps(save | {"digest": digest(save)}) + "\n")
            self.match = tactics.load(path, seed=next(self.seeds), options=self.options)

    def start(self):
        """Gets as far as the battle, from any phase."""
        while self.phase != "battle":
            self.do("start" if self.phase == "prepare" else "continue")

    def step_on(self, tile):
        """The first hero walks there from next door, whatever it has done this turn."""
        self.start()
        with self.edited() as position:
            hero = standing(position, "hero")[0]
            hero |= {"moved": False, "walked": 0, "acted": False, "finished": False, "attacks": []}
            put_beside(position, hero, {"tile": tile})
        return self.do("move", unit=hero["id"], to=tile)

    def kill(self, monster=None, *, last=False):
        """The first hero fells a monster, given by id. If it is the `last`, the rest vanish first."""
        self.start()
        for _ in range(20):  # a Strike can miss
            with self.edited() as position:
                hero, monsters = standing(position, "hero")[0], standing(position, "monster")
                victim = position["battle"]["units"][str(monster)] if monster else monsters[0]
                for other in monsters if last else ():
                    if other is not victim:
                        remove(position, other)
                hero |= {"acted": False, "finished": False, "attacks": []}
                victim["hp"] = 1
                put_beside(position, victim, hero)
            facts = self.do("use_skill", unit=hero["id"], skill="Strike", picks=[victim["id"]])
            if str(victim["id"]) not in self.battle["units"]:
                return facts
        raise AssertionError("The monster never fell.")

    def win(self, monster=None):
        """With one kill, which pays as usual. Any choice that it brings is left waiting."""
        return self.kill(monster, last=True)

    def lose(self):
        """All heroes but one have fallen, and a monster fells that one."""
        self.start()
        with self.edited() as position:
            last, *others = standing(position, "hero")
            for hero in others:
                remove(position, hero)
                position["battle"]["sides"][0]["fallen"].append(hero | {"hp": 0})
            killer = standing(position, "monster")[0]
            killer |= {"skills": [], "ultimate": None, "atk": 10**6}
            last["hp"] = 1
            put_beside(position, killer, last)
        facts = Facts()
        while self.phase == "battle":
            facts += self.do("end_turn")
        return facts

    @property
    def position(self):
        return self.match.view()["position"]

    @property
    def phase(self):
        return self.position["phase"]

    @property
    def gold(self):
        return self.position["gold"]

    @property
    def run(self):
        return self.position["run"]

    @property
    def battle(self):
        return self.position["battle"]

    @property
    def bag(self):
        return self.battle["sides"][0]["bag"]

    @property
    def memory(self):
        """What the floor at hand remembers."""
        run = self.run
        return run["floors"][str(run["floor"])]

    @property
    def heroes(self):
        """Those on the board."""
        return standing(self.position, "hero")

    @property
    def monsters(self):
        return standing(self.position, "monster")

    def __getitem__(self, name):
        return roster(self.position)[name]
