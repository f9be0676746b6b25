"""Logs whose chain is sound and whose content is meant to exhaust whoever verifies them."""

import gzip

import tactics
from tests.application.logs.handling import edited, jsonl, play_duel
from tests.application.logs.outsider import rechained

END_TURN = {"do": "end_turn"}
CASES = {}


def case(verdict, words):
    """The verdict that the log must get, and words of its reason."""

    def register(build):
        CASES[build.__name__] = build, verdict, words
        return build

    return register


def put(path, value):
    return {"op": "add", "path": path, "value": value}


def fight(heroes=1, monsters=1, size=8, hero=None, monster=None, **more):
    """Heroes fill the map from the bottom left, and monsters from the top left."""
    units = {}
    for n in range(heroes):
        units[f"h{n}"] = {"hero": "Warrior", "at": [n % size, size - 1 - n // size]} | (hero or {})
    for n in range(monsters):
        units[f"m{n}"] = {"monster": "Slime", "at": [n % size, n // size]} | (monster or {})
    return {"game": "climb", "map": "\n".join(["g" * size] * size), "units": units, **more}


def claiming(scenario, action):
    """The match opens truly, and then the log claims that nothing followed from an action."""
    *lines, seal = tactics.new("climb", seed=1, scenario=scenario).log()
    acted = {"type": "acted", "seat": "player", "ms": 0, "request": "", "action": action}
    return rechained([*lines, acted | {"facts": [], "check": ""}, seal])


def with_edits(*edits, game="climb"):
    return rechained(edited(tactics.new(game, seed=1).log(), (0, "edits"), list(edits)))


def with_battle(key, value):
    lines = tactics.new("climb", seed=1, scenario=fight()).log()
    return rechained(edited(lines, (0, "setup", "position", "battle", key), value))


def with_patches(patches):
    first = play_duel().log("a")[0]
    return rechained([first, *({"type": "saw", "facts": [], "patch": patch} for patch in patches)])


def strike(**changes):
    """Edits that make every unit's plain attack reach the whole map, and more."""
    changes = {"by_weapon": False, "range": [0, 999]} | changes
    return [put(f"/rules/strike/{key}", value) for key, value in changes.items()]


STRIKE = {"do": "use_skill", "unit": 1, "skill": "Strike", "picks": [2]}
UNDYING = {"max_hp": 10**9}


@case("unreadable", "map: expected at most 64 entries")
def a_giant_map():
    return with_battle("map", ["g" * 64] * 20_000)


@case("unreadable", "size: expected at most 64")
def a_giant_map_in_the_data():
    return with_edits(put("/versus/size", 10**6), game="versus")


@case("unreadable", "rows: expected at most 16")
def a_giant_sigil_board():
    return with_edits(put("/rules/rows", 10**9), game="sigil")


@case("unreadable", "expected at most 40, found 1000000")
def a_million_monsters():
    return with_edits(put("/tower/monsters", {"least": 10**6, "most": 10**6, "floors_each": 1}))


@case("unreadable", "count: expected 1 to 9")
def a_swarm_of_clones():
    clones = {
        "do": "clones",
        "count": 999,
        "radius": 99,
        "share": 1,
        "least": 1,
        "status": "burn",
        "turns": 9,
    }
    return with_edits(*strike(effects=[clones]))


@case("unreadable", "expected at most 1,000 entries")
def a_list_in_the_data_that_never_ends():
    return with_edits(put("/statuses/cleansable", ["burn"] * 100_000))


@case("unreadable", "units.0.id is missing")
def units_of_nonsense():
    return with_battle("units", {str(n): {} for n in range(150_000)})


@case("unreadable", "bag[0].name is missing")
def a_bag_of_nonsense():
    return with_battle("sides", [{"name": "player", "fallen": [], "bag": [{}] * 300_000}])


@case("diverged", "Maze")
def ground_that_no_road_can_cross():
    """The largest floor, walled by the most ridges with no gaps, where every step costs the most."""
    return with_edits(
        put("/tower/size", {"least": 64, "most": 64, "floors_each": 1}),
        put("/terrain/ridges/counts", [{"from_size": 0, "count": [9, 9]}]),
        put("/terrain/ridges/gaps", []),
        put("/terrain/ridges/short_end", 0),
        put("/terrain/road_costs", dict.fromkeys("gbrfhtT", 999)),
        put("/terrain/biomes", ["Maze"]),
    )


@case("unreadable", "1,000,000 tiles weighed")
def the_most_units_with_the_most_move():
    monster = {"move": 999, "skills": ["Strike"] * 40}
    return claiming(fight(100, 100, 64, UNDYING, monster), END_TURN)


@case("unreadable", "10,000 facts")
def blows_without_number():
    edits = strike(hits=9, area=9, effects=[{"do": "strike", "on": "enemies", "within": 999}] * 9)
    return claiming(fight(1, 150, 16, UNDYING, UNDYING, edits=edits), STRIKE)


@case("diverged", "facts[0]")
def a_monster_that_always_acts_again():
    edits = strike(free=True, effects=[{"do": "hit"}, {"do": "act_again", "on": "user"}])
    return claiming(fight(hero=UNDYING, monster=UNDYING | {"skills": []}, edits=edits), END_TURN)


@case("diverged", "facts[0]")
def blows_that_answer_each_other():
    bearing = UNDYING | {"statuses": {"riposte_stance": 999, "dragon_scales": 999}}
    return claiming(fight(size=2, hero=bearing, monster=bearing, edits=strike(hits=9)), STRIKE)


@case("unreadable", "10,000 facts")
def levels_without_end():
    edits = [*strike(), put("/rules/experience/per_level", 1)]
    return claiming(fight(hero={"xp": 10**9}, level_cap=10**5, edits=edits), STRIKE)


@case("unreadable", "200 units")
def clones_of_everybody():
    clones = {"do": "clones", "count": 9, "radius": 99, "share": 1, "least": 1, "status": "burn", "turns": 9}
    edits = strike(effects=[clones | {"on": "allies", "within": 99}] * 9)
    return claiming(fight(5, 1, 20, edits=edits), STRIKE | {"picks": [6]})


@case("unreadable", "999 fields")
def fields_upon_fields():
    field = {"do": "field", "on": "enemies", "within": 99, "kind": "fire", "radius": 99, "life": 999}
    return claiming(fight(1, 150, 16, edits=strike(effects=[field] * 9)), STRIKE)


@case("unreadable", "2^53")
def damage_past_any_number():
    edits = [*strike(power=999), put("/rules/damage/lowest_roll", 999), put("/rules/damage/defending", 999)]
    sure = put("/rules/hitting/least", 999)
    return claiming(fight(hero={"atk": 10**9}, monster={"defending": True}, edits=[*edits, sure]), STRIKE)


@case("unreadable", "limit of 2,097,152 bytes")
def a_view_that_grows_with_every_line():
    return with_patches([put(f"/position/more{n}", "x" * 2**19)] for n in range(6))


@case("unreadable", "20,000 steps")
def a_patch_that_shifts_a_long_list_at_every_step():
    return with_patches([[put("/position/l", [0] * 200_000)], [put("/position/l/0", 0)] * 30_000])


@case("unreadable", "200 times")
def a_bomb_of_true_lines():
    """Each is within every limit of a line, and gzip makes it a thousand times smaller."""
    lines = with_patches([put("/position/more", "x" * 2**20)] for _ in range(8))
    return gzip.compress(jsonl(lines))


@case("unreadable", "next to nothing")
def a_bomb_of_empty_members():
    return gzip.compress(b"") * 100_000


@case("unreadable", "next to nothing")
def a_bomb_of_padding():
    return gzip.compress(b"{") + bytes(2**21)
