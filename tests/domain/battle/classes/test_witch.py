from functools import partial

import pytest

from tests.domain.battle.classes.trials import (
    FIELD,
    Attack,
    ascended,
    attacks,
    check_attack,
    cooldown,
    fighter,
    lessons,
    plains,
    reached,
    refusal,
    tiles_offered,
    use_ability,
)
from tests.domain.battle.stage import duel, dummy, fight, goblin, hero, monster
from tests.rulebook import proves, rule

witch = partial(fighter, "Witch")
necromancer = partial(witch, ascension="Necromancer")
SKELETON = {
    **{"name": "Skeleton", "role": "skeleton", "level": 29, "element": "dark"},
    **{"max_hp": 120, "atk": 38, "defense": 15, "move": 3, "ultimate": "Stone Quake"},
    "skills": ["Iron Shell", "Taunting Roar", "Aftershock", "Unstoppable"],
}
"""As a level 30 Necromancer raises it."""


def part(unit, like):
    return {key: unit[key] for key in like}


@attacks(
    Attack("Toxic Bolt", 90, (2, 6), gives={"poison": 2}, element="dark"),
    Attack("Hex", 30, (2, 6), 2, {"break": 2, "weak": 2}),
    Attack("Witch's Brew", 130, (2, 6), 4, {"poison": 3, "weak": 2}, area=1, element="dark", ultimate=True),
    Attack("Miasma", 60, (2, 6), 2, {"poison": 3}, area=1),
    Attack("Curse of Frailty", 20, (2, 6), 3, {"break": 3, "weak": 3}),
    Attack("Plague Swarm", 80, (2, 6), 3, {"poison": 2}, targets=3, element="dark"),
    Attack("Wither", 50, (2, 6), 3, {"wither": 3}, element="dark"),
    Attack("Hex Storm", 140, (2, 6), 5, {"break": 2, "poison": 4}, area=2, element="dark", ultimate=True),
    Attack("Soul Siphon", 90, (2, 6), 2, element="dark"),
    Attack("Soul Nova", 120, (2, 6), 4, area=2, element="dark", ultimate=True),
    Attack("Blood Moon", 190, (2, 6), 4, area=2, element="dark", ultimate=True),
    Attack("Grand Hex", 70, (2, 6), 5, {"break": 3, "weak": 3, "snare": 1}, area=2, ultimate=True),
)
def test_attacks(attack):
    check_attack("Witch", attack)


def test_the_level_of_each_skill():
    assert lessons("Witch") == {
        **{"Toxic Bolt": 1, "Hex": 1, "Witch's Brew": 1, "Miasma": 3, "Curse of Frailty": 6},
        **{"Plague Swarm": 9, "Voodoo Link": 12, "Wither": 15, "Puppet Strings": 18, "Hex Storm": 20},
        **{"Soul Siphon": 21, "Contagion": 24, "Bog of Despair": 27},
    }


@pytest.mark.parametrize(
    ("skill", "picks", "distances", "turns", "xp"),
    [
        ("Voodoo Link", ["T", "U"], [2, 3, 4, 5, 6], 4, []),
        ("Puppet Strings", ["T", (1, 0)], [1, 2, 3, 4], 4, []),
        ("Contagion", ["T"], [2, 3, 4, 5, 6], 3, []),
        ("Bog of Despair", [(2, 0)], None, 4, [2]),
    ],
)
def test_the_range_cooldown_and_experience_of_skills_that_do_no_damage(skill, picks, distances, turns, xp):
    battle = fight("H . T U", H=witch(skill), T=dummy(), U=dummy(), scenario={"level_cap": 10})
    outcome = battle.use("H", skill, *picks)
    assert (outcome.of("hit"), outcome.of("gained_xp", "amount"), cooldown(battle, skill)) == ([], xp, turns)
    assert not distances or reached(witch(skill), skill) == distances


def linked(**target):
    units = {"H": witch("Voodoo Link"), "A": fighter("Assassin", atk=101), "T": dummy(**target)}
    battle = fight("H A T . U", **units, U=dummy(defense=500))
    battle.use("H", "Voodoo Link", "T", "U")
    return battle


@rule("HIT-125")
@proves(skill="Voodoo Link", trait="link")
def test_voodoo_link():
    """Voodoo Link ties two enemies together for 3 turns. When either is hit, other than by a counter, its
    partner also takes half of that damage, rounded down and whatever its DEF."""
    battle = linked()
    assert battle.statuses("T") == battle.statuses("U") == {"link": 3}
    assert battle.attack("A", "T").hits() == [("T", 101), ("U", 50)]
    assert battle.end_turn().of("hit", "unit", "how") == [("A", "skill"), ("T", "counter")]

    battle = fight("H . T U", H=witch("Voodoo Link", "Hex"), T=dummy(), U=dummy())
    assert refusal(battle.use, "H", "Voodoo Link", "T", "T") == "bad_target"
    battle.use("H", "Voodoo Link", "T", "U")
    battle.end_turn()
    assert battle.use("H", "Hex", "U").hits() == [("U", 40), ("T", 20)]


@rule("HIT-125")
def test_a_killing_blow_is_passed_on_and_a_tick_is_not():
    assert linked(hp=1).attack("A", "T").hits() == [("T", 101), ("U", 50)]
    battle = linked(statuses={"poison": 1})
    battle.end_turn()
    assert battle.hp("U") == 1000


@rule("HIT-125")
def test_linking_one_of_a_pair_to_a_third_cuts_the_old_link():
    pair = {label: dummy(statuses={"link": {"count": 3, "source": other}}) for label, other in ("TU", "UT")}
    battle = fight("H A T U V", H=witch("Voodoo Link"), A=fighter("Assassin"), **pair, V=dummy())
    battle.use("H", "Voodoo Link", "U", "V")
    assert battle.attack("A", "T").hits() == [("T", 100)]


@rule("HIT-126")
@proves(skill="Wither", trait="wither")
def test_wither():
    """For 3 turns after Wither hits, its target gets half as much from any healing, and can gain no good
    status or shield."""
    rivals = {"R": fighter("Knight", "Valor", hp=500), "K": fighter("Knight", "Shield of Faith")}
    battle = duel("H . R:t K", H=witch("Wither"), **{k: v | {"side": "red"} for k, v in rivals.items()})
    battle.use("H", "Wither", "R")
    assert battle.end_turn().of("healed", "amount") == [50]
    battle.ability("R")
    battle.use("R", "Valor")
    battle.use("K", "Shield of Faith", "R")
    assert (battle.statuses("R"), battle["R"]["shield"]) == ({"wither": 3}, 0)


@rule("HIT-126")
def test_wither_halves_a_potion():
    battle = fight("H . T", H=witch(hp=1, statuses={"wither": 1}), T=dummy())
    assert battle.do("potion", "H").of("healed", "amount") == [7]


@rule("HIT-127")
@proves(skill="Puppet Strings")
def test_puppet_strings():
    """With Puppet Strings the Witch picks an enemy up to 4 tiles away, then an open tile 1 or 2 from it, and
    the enemy is set down there whatever lies between."""
    battle = fight("H . . U T w . .", H=witch("Puppet Strings"), T=dummy(), U=dummy())
    assert tiles_offered(battle, "Puppet Strings", "T") == [(2, 0), (6, 0)]
    battle.use("H", "Puppet Strings", "T", (6, 0))
    assert (battle.tile("T"), battle.tile("H")) == ((6, 0), (0, 0))


@rule("HIT-127")
def test_a_puppet_neither_counters_nor_springs_a_trap():
    trap = {"side": "player", "owner": 1, "tile": [1, 0]}
    battle = fight("H . T", H=witch("Puppet Strings"), T=dummy(), scenario={"traps": [trap]})
    assert not battle.use("H", "Puppet Strings", "T", (1, 0)).of("hit")
    assert (battle.tile("T"), battle.statuses("T")) == ((1, 0), {})


@rule("HIT-128")
@proves(skill="Soul Siphon", trait="drain")
def test_soul_siphon():
    """The Witch regains 1 HP for every 2 damage that her skill Soul Siphon deals."""
    battle = fight("H . T", H=witch("Soul Siphon", hp=100), T=dummy(defense=20))
    assert (battle.use("H", "Soul Siphon", "T").damage, battle.hp("H")) == (90, 145)


@proves(skill="Soul Nova")
def test_soul_nova_drains_each_enemy_that_it_hits():
    battle = fight("H . T U", H=necromancer(hp=100), T=dummy(), U=dummy())
    assert battle.use("H", "Soul Nova", "T").of("healed", "amount") == [26, 26]


@rule("HIT-129")
@proves(skill="Contagion")
def test_contagion():
    """Contagion gives an enemy's ailments, with the turns that they have left, to its allies up to 2 tiles
    from it: all that Cleanse would end, and Hunter's Mark, silence, slow and wither."""
    names = "bleed snare stun break poison weak shock burn ivy mark silence slow wither"
    ailments = {name: 2 + n % 3 for n, name in enumerate(names.split())}
    others = {"lock": 2, "frozen": 2, "rally": 2}
    units = {"A": witch(), "T": dummy(statuses=ailments | others), "U": dummy(statuses={"bleed": 9})}
    battle = fight("H . T A U V", H=witch("Contagion"), **units, V=dummy())
    battle.use("H", "Contagion", "T")
    assert [battle.statuses(each) for each in "TUVA"] == [ailments | others, ailments | {"bleed": 9}, {}, {}]


@rule("HIT-130")
@proves(skill="Bog of Despair")
def test_bog_of_despair():
    """Bog of Despair turns a tile and those next to it into a swamp for 3 turns. As each of the Witch's turns
    ends, the enemies in it are snared for 1 turn and poisoned for 2."""
    battle = fight("H . A T U V . .", H=witch("Bog of Despair"), A=witch(), T=dummy(), U=dummy(), V=dummy())
    assert tiles_offered(battle, "Bog of Despair") == [(x, 0) for x in range(2, 7)]
    battle.use("H", "Bog of Despair", (3, 0))
    given = [sorted(battle.end_turn().of("status", "unit", "status", "count")) for _ in range(4)]
    assert given == [[("T", "poison", 2), ("T", "snare", 1), ("U", "poison", 2), ("U", "snare", 1)]] * 3 + [
        []
    ]


@proves(trait=["poison_ivy", "ivy"])
@pytest.mark.parametrize(
    ("name", "who", "turns", "poison", "defense", "spreads"),
    [
        pytest.param(name, *rest, marks=proves(ability=name), id=name)
        for name, *rest in [
            ("Poison Ivy", {"level": 4}, 2, {}, 70, ""),
            ("Poison Ivy+", {"level": 5}, 3, {"poison": 2}, 70, ""),
            ("Poison Ivy II", {"level": 20}, 3, {"poison": 2}, 60, "U"),
            ("Queen's Garden", {"ascension": "Hex Queen"}, 3, {"poison": 3}, 50, "UV"),
        ]
    ],
)
def test_poison_ivy(name, who, turns, poison, defense, spreads):
    foes = {label: dummy(defense=100) for label in "TUVW"}
    battle = fight("H . T U W\n. . V A .", H=witch("Soul Siphon", **who), A=fighter("Assassin"), **foes)
    use_ability(battle, name, 4)
    assert battle.statuses("H") == {"poison_ivy": turns}
    battle.use("H", "Soul Siphon", "T")
    vines = {"lock": 2, "ivy": 2}
    assert battle.statuses("T") == vines | poison
    assert [battle.statuses(each) for each in "UVW"] == [vines if each in spreads else {} for each in "UVW"]
    for each in "T" + spreads:
        assert battle[each]["statuses"]["ivy"]["numbers"] == {"share": str((100 - defense) / 100)}
    assert battle.attack("A", "U").damage == (100 - defense if spreads else 1)


@pytest.mark.parametrize(
    ("ascension", "numbers"),
    [
        ("Necromancer", (144, 50, 11, 5, "dark", "Soul Nova")),
        ("Blood Witch", (131, 60, 11, 5, "fire", "Blood Moon")),
        ("Hex Queen", (131, 50, 11, 5, "ice", "Grand Hex")),
    ],
)
def test_ascensions(ascension, numbers):
    assert ascended("Witch", ascension) == numbers


@proves(trait="necromancer")
def test_a_necromancers_first_kill_of_a_kind_teaches_it_to_raise_that_kind():
    foes = {"T": goblin(), "U": goblin(), "V": monster("Wolf", marks={"spirit": 1})}
    battle = fight(
        "H . V T U . . . X\n. . . E . . . . .",
        H=necromancer("Hex"),
        **foes,
        E=monster("Dire Wolf", hp=1),
        X=dummy(),
    )
    outcome = battle.use("H", "Soul Nova", "T")
    assert (len(outcome.of("died")), outcome.of("learned", "skill")) == (4, ["Raise Goblin"])
    assert battle["H"]["skills"] == ["Hex", "Raise Goblin"]


@proves(skill="Raise")
@pytest.mark.parametrize(
    ("kind", "numbers"),
    [
        ("Goblin", {"element": "dark", "max_hp": 110, "atk": 37, "defense": 11, "ultimate": "Rampage"}),
        ("Ice Drop", {"element": "ice", "max_hp": 102, "atk": 39, "defense": 8, "ultimate": "Cataclysm"}),
    ],
)
def test_raise(kind, numbers):
    skill = f"Raise {kind}"
    battle = fight(". H . . T", H=necromancer(skill), T=dummy(), scenario={"level_cap": 40})
    outcome = battle.use("H", skill)
    [pet] = outcome.of("summoned", "unit")
    expected = numbers | {"name": kind, "level": 29, "tile": [2, 0], "finished": True}
    assert (part(battle[pet], expected), outcome.of("gained_xp")) == (expected, [])
    battle.end_turn()
    assert (battle.tile(pet), cooldown(battle, skill)) == ((2, 0), 99)


@proves(skill="Raise")
def test_a_pet_shares_its_owners_action_and_gives_way_to_the_next_pet():
    battle = fight(". H . T", H=necromancer("Raise Goblin", "Raise Wolf"), T=dummy())
    [first] = battle.use("H", "Raise Goblin").of("summoned", "unit")
    battle.end_turn()
    assert battle.attack(first, "T").damage == 37
    assert refusal(battle.use, "H", "Raise Wolf") == "finished"
    battle.end_turn()
    [second] = battle.use("H", "Raise Wolf").of("summoned", "unit")
    assert (first in battle, battle[second]["name"], battle.statuses("T")) == (False, "Wolf", {})


@proves(skill="Raise")
def test_no_pet_comes_without_room():
    battle = fight("w H T", H=necromancer("Raise Goblin"), T=dummy())
    assert (battle.use("H", "Raise Goblin").of("summoned"), cooldown(battle, "Raise Goblin")) == ([], 99)


@pytest.mark.parametrize("role", ["pet", "skeleton"])
def test_a_destroyed_pet_or_skeleton_poisons_the_enemies_beside_it(role):
    summon = monster("Skeleton", role=role, owner="H", hp=1, statuses={"stun": 2})
    battle = fight("H . P T U", H=necromancer(), P=summon, T=dummy(), U=dummy())
    assert battle.end_turn().of("status", "unit", "status", "count") == [("T", "ivy", 2), ("T", "poison", 3)]


@rule("HIT-009")
@proves(ability="Grave Bloom", trait="grave_bloom")
def test_a_raised_skeleton():
    """Whatever it was raised from, a skeleton on the heroes' side is the monster of that name: it has that
    monster's skills, and takes its turn by itself after the heroes'."""
    battle = fight("H . G T", H=necromancer(), G=monster("Ghost", hp=1), T=dummy())
    battle.use("H", "Toxic Bolt", "G")
    battle.do("decide", choice="keep")  # whether to bring Raise Ghost
    battle.end_turn()
    [skeleton] = use_ability(battle, "Grave Bloom", 5).of("summoned", "unit")
    assert part(battle[skeleton], SKELETON) == SKELETON
    assert (battle.tile(skeleton), battle.statuses("H")) == ((2, 0), {"grave_bloom": 3})
    assert skeleton not in battle.end_turn().of("used_skill", "unit")
    assert refusal(battle.attack, skeleton, "T") == "no_such_hero"
    assert battle.end_turn().of("used_skill", "unit")[0] == skeleton


@proves(trait="grave_bloom")
def test_grave_bloom_raises_each_monster_slain_by_a_hit_once_and_only_while_it_lasts():
    foes = {"T": dummy(hp=1), "U": dummy(hp=1, statuses={"poison": 1}), "V": dummy(hp=1), "X": dummy()}
    battle = fight("H . V w T w U w X", H=necromancer(), **foes)
    assert not battle.ability("H").of("summoned")
    assert [tuple(tile) for tile in battle.use("H", "Toxic Bolt", "T").of("summoned", "tile")] == [(4, 0)]
    assert not [fact for _ in range(3) for fact in battle.end_turn().of("summoned")]
    outcome = battle.use("H", "Toxic Bolt", "V")
    assert (outcome.of("died", "unit"), outcome.of("summoned"), "U" in battle) == (["V"], [], False)


@proves(trait="grave_bloom")
def test_at_most_ten_skeletons_rise():
    dead = {f"D{n}": goblin(fallen=True, at=[3, 3]) for n in range(12)}
    battle = fight(plains(7, 7), H=necromancer(at=[0, 0]), T=dummy(at=[6, 6]), **dead)
    assert len(battle.ability("H").of("summoned")) == 10


@proves(trait="grave_bloom")
@pytest.mark.parametrize(("drawing", "tile"), [("H . w . w w T", [3, 0]), ("H . . w w w T", [1, 0])])
def test_a_skeleton_whose_tile_is_taken_rises_near_it_or_else_near_the_necromancer(drawing, tile):
    battle = fight(drawing, H=necromancer(), T=dummy(), D=goblin(fallen=True, at=[6, 0]))
    assert battle.ability("H").of("summoned", "tile") == [tile]


@rule("ACT-105")
def test_grave_bloom_in_versus():
    """In Versus, each of the rival's fallen heroes gives Grave Bloom one skeleton. The Necromancer's own
    fallen give none."""
    dead = {
        "B": hero("Tank", fallen=True, at=[1, 0]),
        "D": hero("Tank", side="red", fallen=True, at=[2, 0]),
        "E": hero("Mage", side="red", fallen=True, at=[3, 0]),
    }
    battle = duel("H . . . . R", H=necromancer(), R=hero("Tank", side="red"), **dead)
    risen = battle.ability("H").of("summoned", "unit")
    assert [(battle.tile(each), battle[each]["side"]) for each in risen] == [
        ((2, 0), "blue"),
        ((3, 0), "blue"),
    ]


@rule("ACT-105")
def test_a_raised_rival_can_still_be_revived():
    units = {
        "R": hero("Healer", side="red", skills=["Resurrection"]),
        "D": hero("Tank", side="red", fallen=True),
    }
    battle = duel(". H . . R .", H=necromancer(), **units)
    [skeleton] = battle.ability("H").of("summoned", "unit")
    battle.end_turn()
    assert battle.use("R", "Resurrection").of("revived", "unit") == ["D"]
    assert skeleton in battle


@rule("ACT-106")
def test_rivals_who_fall_during_grave_bloom():
    """A rival hero that falls during Grave Bloom, to a hit or to anything else, leaves a skeleton on the
    Necromancer's side as soon as that action is over."""
    rival = partial(hero, "Tank", side="red")
    battle = duel(
        "H . D E R", H=necromancer(), D=rival(hp=1), E=rival(hp=1, statuses={"poison": 1}), R=rival()
    )
    battle.ability("H")
    risen = battle.use("H", "Toxic Bolt", "D").of("summoned", "unit") + battle.end_turn().of(
        "summoned", "unit"
    )
    assert [(battle.tile(each), battle[each]["side"]) for each in risen] == [
        ((2, 0), "blue"),
        ((3, 0), "blue"),
    ]


@rule("ACT-107")
@pytest.mark.parametrize(("side", "other"), [("blue", "red"), ("red", "blue")])
def test_skeletons_of_either_side(side, other):
    """A skeleton has the same level, numbers and skills whichever player's Necromancer raised it."""
    units = {
        "H": necromancer(side=side),
        "R": hero("Tank", side=other),
        "D": hero("Mage", side=other, fallen=True),
    }
    battle = duel(". H . R", **units, scenario={"go": side})
    [skeleton] = battle.ability("H").of("summoned", "unit")
    assert part(battle[skeleton], [*SKELETON, "side"]) == SKELETON | {"side": side}


@proves(trait=["blood_witch", "blood_price"], skill="Blood Moon")
@pytest.mark.parametrize(
    ("skill", "hp", "cost", "damage", "drained"),
    [("Toxic Bolt", 500, 50, 130, 26), ("Blood Moon", 500, 200, 270, 54), ("Blood Moon", 30, 29, 270, 54)],
)
def test_blood_witch(skill, hp, cost, damage, drained):
    battle = fight("H . T", H=witch(ascension="Blood Witch", hp=hp), T=dummy(defense=20))
    assert (battle.use("H", skill, "T").damage, battle.hp("H")) == (damage, hp - cost + drained)


@proves(trait="blood_witch")
def test_a_blood_witch_pays_only_for_attacks():
    battle = fight("H . T", H=witch("Contagion", ascension="Blood Witch"), T=dummy())
    battle.ability("H")
    battle.use("H", "Contagion", "T")
    assert battle.hp("H") == 1000


@proves(ability="Blood Pact", trait="blood_pact")
def test_blood_pact():
    drawing = FIELD.replace(".", "w")
    battle = fight(drawing, H=witch("Hex", ascension="Blood Witch", hp=500), T=dummy())
    use_ability(battle, "Blood Pact", 5)
    assert battle.statuses("H") == {"blood_pact": 3}
    assert refusal(battle.move, "H", 23, 0) == "too_far"
    battle.move("H", 21, 0)
    assert battle.use("H", "Hex", "T").of("healed", "amount") == [11, 11]
    assert battle.statuses("T")["bleed"] == 5
    outcome = battle.end_turn()
    assert (outcome.of("hurt", "unit", "amount"), outcome.of("healed", "unit", "amount")) == (
        [("T", 120)],
        [("H", 120)],
    )


@proves(trait="hex_queen")
def test_a_hex_queens_curses_reach_further_and_last_longer():
    queen = witch("Toxic Bolt", "Wither", ascension="Hex Queen")
    assert reached(queen, "Toxic Bolt") == [2, 3, 4, 5, 6, 7]
    battle = fight("H . T", H=queen, T=dummy())
    battle.use("H", "Grand Hex", "T")
    assert battle.statuses("T") == {"break": 4, "weak": 4, "snare": 2}
    battle.end_turn()
    assert battle.use("H", "Wither", "T").of("status", "status", "count") == [("wither", 3)]


@proves(trait="hex_queen")
@pytest.mark.parametrize(
    ("status", "fallen", "damage"),
    [(each, False, 125) for each in ("poison", "weak", "break", "snare", "bleed")]
    + [("burn", False, 100), ("poison", True, 100)],
)
def test_a_hex_queens_side_hits_the_cursed_harder(status, fallen, damage):
    queen = witch(ascension="Hex Queen", fallen=fallen, at=[0, 0])
    battle = fight(". . . A T", H=queen, A=fighter("Assassin"), T=dummy(statuses={status: 1}))
    assert battle.attack("A", "T").damage == damage


def test_a_link_passes_on_a_hit_from_its_own_side():
    linked = {"max_hp": 500, "defense": 0}
    battle = fight(
        "G . . A . . . B . s",
        G=hero("Gunslinger", atk=50, skills=["Powder Keg"]),
        A=hero("Mage", **linked, statuses={"link": {"count": 3, "source": "B"}}),
        B=hero("Mage", **linked, statuses={"link": {"count": 3, "source": "A"}}),
        s=dummy(),
    )
    battle.use("G", "Powder Keg", (3, 0))
    assert battle.end_turn().of("hit", "unit", "damage") == [("A", 80), ("B", 40)]  # 50 x 1.6, and half of it
