"""Random scenarios at close quarters, and the audit of a match that bots have played."""

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import tactics
from tactics.application.content.tables import tables
from tactics.application.verification.replay import replay_events
from tactics.domain.battle.generation.items import roll_item
from tactics.projections.battle.unit_view import item_json
from tactics.projections.views import view
from tests.domain.battle.invariants import check_battle, check_fog, in_sight
from tests.helpers import as_file

BOOK = tables("versus", [])
ELEMENTS = ["fire", "ice", "lightning", "light", "dark"]
_NEED_A_SKILL = ("clone", "overwatch", "link")
"""Statuses that mean nothing without what their skill sets up."""
STATUSES = [name for name, trait in BOOK.traits.items() if trait.status and name not in _NEED_A_SKILL]


def for_any_seed(examples):
    """No shrinking: a smaller seed is no simpler a battle."""
    budget = settings(max_examples=examples, phases=[Phase.generate])
    return lambda test: budget(given(seed=st.integers(0, 2**32))(test))


class Ground:
    """A random map, which hands out free tiles of land."""

    def __init__(self, chance, width, height):
        self.chance = chance
        rows = ["".join(chance.choices("ggggggggrfhhtwm", k=width)) for _ in range(height - 1)]
        self.rows = [*rows, "g" * width]
        self.land = [[x, y] for y, row in enumerate(self.rows) for x in range(width) if row[x] not in "wm"]
        self.drawing = "\n".join(self.rows)

    def take(self, suits=lambda tile: True):
        tile = self.chance.choice([tile for tile in self.land if suits(tile)])
        self.land.remove(tile)
        return tile


def any_gear(chance, name):
    hero_class, rarities = BOOK.roster[name], ["common", "rare", "epic", "legendary"]
    whole_set = chance.random() < 0.25
    weight = chance.choice(hero_class.armor)
    wanted = {f"weapon{n}": {"weapon": arm.weapon} for n, arm in enumerate(hero_class.arms, 1)}
    wanted |= {piece: {"weight": weight} for piece in ("helm", "body", "boots")} | {"charm": {}}
    gear = {}
    for slot, kind in wanted.items():
        if whole_set or chance.random() < 0.7:
            rarity = "legendary" if whole_set else chance.choice(rarities)
            item = roll_item(BOOK, chance.randrange, slot.rstrip("123"), rarity, 10, made_for=name, **kind)
            gear[slot] = item_json(item)
    return gear


def any_state(chance, sources=()):
    """Wounds, a shield and statuses. `sources` are the labels of those who may have given them."""
    statuses = {
        name: {"count": chance.randint(1, 3)}
        | ({"source": chance.choice(sources)} if sources and BOOK.traits[name].sourced else {})
        for name in chance.sample(STATUSES, chance.randrange(4))
    }
    return {
        "max_hp": 400,
        "hp": chance.choice([400, 280, 150, 60]),
        "shield": chance.choice([0, 0, 25]),
        "statuses": statuses,
    }


def any_hero(chance, name=None, ascension=None):
    name = name or chance.choice(list(BOOK.roster))
    hero_class, level = BOOK.roster[name], 30 if ascension else chance.choice([3, 12, 24, 30, 30, 30])
    if level == 30 and not ascension:
        ascension = chance.choice(hero_class.ascensions).name
    skills = [skill.name for skill in hero_class.skills if skill.level <= level and not skill.ultimate]
    return {
        "hero": name,
        "level": level,
        "ascension": ascension,
        "skills": chance.sample(skills, min(4, len(skills))),
        "gear": any_gear(chance, name),
    }


def any_monster(chance):
    name, level = chance.choice(list(BOOK.kinds)), chance.randint(1, 30)
    return {"monster": name, "level": level, "element": chance.choice(ELEMENTS)}


def random_action(chance, actions):
    """Each kind is as likely as another."""
    kind = chance.choice(sorted({action["do"] for action in actions}))
    return chance.choice([action for action in actions if action["do"] == kind])


def audit(match):
    """Checks the invariants and the fog after every event, and that the log verifies. Gives what was used.

    That is a set of pairs: the side, and the name of the skill or ability.
    """
    lines, used, sides = match.log(), set(), {}
    report = tactics.replay(as_file(lines))
    assert (report.verdict, report.result) == ("verified", match.result)
    fogged = match.seats if match.game == "versus" else []
    for live, event in replay_events(lines):
        if event is live.opened:
            _check_each_fact(live, fogged)
        if not (battle := view(live, "watcher")["position"]["battle"]):
            continue
        check_battle(battle)
        for seat in () if live.result else fogged:
            check_fog(battle, view(live, seat)["position"]["battle"], seat)
        sides |= {unit["id"]: unit["side"] for unit in battle["units"].values()}
        for fact in getattr(event, "facts", []):
            if fact["fact"] in ("used_skill", "used_ability"):
                used.add((sides.get(fact["unit"]), fact["skill"]))
    return used


def _check_each_fact(live, seats):
    """Sight is judged as a fact happens, so this listens to the fold itself."""

    def listen(fact):
        for seat in seats:
            if live.state.battle and (told := live.game.witness(live.state, seat, fact)):
                _check_told(live.state.battle, seat, told)

    live.context.listener = listen


def _check_told(battle, seat, told):
    [side] = (side for side in battle.sides if side.name == seat)
    lookouts = [unit.tile for unit in side.units]
    own = {battle.known_as(side, unit) for unit in battle.everyone.values() if unit.side is side}
    seen = own | {battle.known_as(side, unit) for unit in side.foe.units if in_sight(unit.tile, lookouts)}
    picks = told.get("picks", [])
    named = {told.get("by"), told.get("instead_of"), *(pick for pick in picks if isinstance(pick, int))}
    tiles = [told.get("tile"), told.get("origin"), told.get("to"), *told.get("path", [])]
    tiles = [tile for tile in (*tiles, *picks) if tile and not isinstance(tile, int)]
    if told["fact"] in ("walked", "placed"):  # it may have left sight by now
        assert tiles, told
    else:
        named.add(told.get("unit"))
    assert named <= {None, *seen}, told
    if told.get("unit") not in own and told.get("side") != seat:
        assert all(in_sight(tile, lookouts) for tile in tiles), told
    if "by" in told and not told["by"]:
        assert not any(told.get(key) for key in ("skill", "how", "cause", "matchup")), told
