import pytest

from tests.domain.battle.gear.armory import LANDS, bout, champion, hurts, outlook, over, taken, under, weapon
from tests.domain.battle.stage import MISS, duel, dummy, fight, hero
from tests.rulebook import proves, rule


@rule("HIT-041")
@pytest.mark.parametrize(
    ("kind", "level", "damage", "chance"),
    [
        ("axe", 1, 95, 60),
        ("sword", 1, 100, 65),
        ("sword", 8, 105, 70),
        ("sword", 18, 110, 75),
        ("sword", 30, 120, 80),
    ],
)
def test_weapon_rank(kind, level, damage, chance):
    """A hero's rank in the weapon that it holds changes its attack and its hit chance: D takes 5% and
    5 points off, C is neutral, B adds 5% and 5 points, A 10% and 10, and S 20% and 15."""
    phantom = champion("Assassin", side="red", ascension="Phantom")  # 30 points harder to hit
    board = duel("a x", a=champion(level=level, gear={"weapon1": weapon(kind)}), x=phantom)
    assert outlook(board)["hit_chance"] == chance
    assert board.attack("a", "x").damage == damage


@rule("HIT-041")
def test_empty_hands_have_no_rank():
    board = bout(champion(level=30))
    assert (outlook(board)["hit_chance"], board.attack("a", "x").damage) == (95, 100)


@rule("HIT-042")
@proves(trait=["damage", "reduction"])
def test_damage_and_reduction():
    """The damage bonus multiplies attack before DEF comes off. Reduction takes its percentage off what is
    left after DEF, and counts for no more than 50."""
    assert bout(champion(bonuses={"damage": 20}), dummy(defense=50)).attack("a", "x").damage == 70
    assert [taken(champion(defense=20, bonuses={"reduction": n})) for n in (10, 50, 80)] == [72, 40, 40]


@rule("HIT-042")
def test_one_kind_adds_up_and_different_kinds_multiply():
    gear = {"weapon1": weapon("sword", bonuses={"damage": 10}), "body": {"bonuses": {"damage": 15}}}
    assert bout(champion(gear=gear, bonuses={"damage": 25, "physical": 20})).attack("a", "x").damage == 180


@rule("HIT-042")
def test_only_the_weapon_in_hand_gives_its_bonuses():
    board = bout(
        champion(gear={"weapon1": weapon("sword"), "weapon2": weapon("sword", bonuses={"damage": 50})})
    )
    assert outlook(board)["damage"][1] == 100
    board.do("switch_set", "a", set=2)
    assert board.attack("a", "x").damage == 150


@proves(trait=["fire", "ice", "lightning", "light", "dark"])
@pytest.mark.parametrize(
    ("name", "skill", "damage"),
    [
        ("Mage", "Fireball", 132),
        ("Mage", "Frost Bolt", 120),
        ("Mage", "Thunder", 156),
        ("Healer", "Radiant Burst", 140),
        ("Witch", "Toxic Bolt", 150),
        ("Witch", "Hex", 40),
    ],
)
def test_an_element_bonus_follows_the_skill(name, skill, damage):
    bonuses = {"fire": 10, "ice": 20, "lightning": 30, "light": 40, "dark": 50}
    board = bout(champion(name, skills=[skill], bonuses=bonuses), drawing="a . x")
    assert board.use("a", skill, "x").damage == damage


def test_a_hit_with_no_element_takes_the_heros():
    mage = champion("Mage", element="ice", bonuses={"ice": 20})
    assert bout(mage).attack("a", "x").damage == 120
    assert bout(mage, drawing="a . x").use("a", "Fireball", "x").damage == 120  # its power, and no bonus


@proves(trait="physical")
@pytest.mark.parametrize(("kind", "damage"), [("bow", 130), ("wand", 100)])
def test_the_physical_bonus_skips_magic(kind, damage):
    name = {"bow": "Ranger", "wand": "Mage"}[kind]
    board = bout(champion(name, gear={"weapon1": weapon(kind)}, bonuses={"physical": 30}), drawing="a . x")
    assert board.attack("a", "x").damage == damage


@proves(trait="boss_damage")
@pytest.mark.parametrize(("size", "damage"), [("normal", 100), ("elite", 130), ("boss", 130)])
def test_boss_damage(size, damage):
    assert bout(champion(bonuses={"boss_damage": 30}), dummy(size=size)).attack("a", "x").damage == damage


@rule("HIT-043")
@proves(trait=["hit", "evade"])
@pytest.mark.parametrize(
    ("hit", "evade", "chance"), [(0, 20, 75), (3, 0, 98), (12, 20, 87), (30, 0, 100), (0, 99, 5)]
)
def test_hit_and_evade(hit, evade, chance):
    """The attacker's hit bonus is added to its chance, and the target's evade is subtracted, point for
    point. The result still lies between 5 and 100."""
    units = {"a": champion(bonuses={"hit": hit}), "x": champion(side="red", bonuses={"evade": evade})}
    assert outlook(duel("a x", **units))["hit_chance"] == chance
    assert duel("a x", rolls=[under(chance)], **units).attack("a", "x").hits() == [("x", 100)]
    if chance < 100:
        assert duel("a x", rolls=[over(chance)], **units).attack("a", "x").hits() == []


@rule("HIT-044")
@proves(trait=["crit", "crit_damage"])
@pytest.mark.parametrize(
    ("crit_damage", "rolled", "hit"),
    [(0, under(20), (150, True)), (40, under(20), (190, True)), (40, over(20), (100, False))],
)
def test_crits(crit_damage, rolled, hit):
    """The crit bonus is the chance that a landed hit is critical. A critical hit deals 150% of the damage,
    plus a point for each point of crit damage."""
    board = bout(champion(bonuses={"crit": 20, "crit_damage": crit_damage}), rolls=[*LANDS, rolled])
    assert board.attack("a", "x").of("hit", "damage", "crit")[0] == hit


@rule("HIT-044")
def test_with_no_crit_chance_there_is_no_crit_roll():
    board = bout(champion(bonuses={"crit_damage": 40}), dummy(statuses={"stun": 1}))
    board.attack("a", "x")
    assert board.rolled == ["hit", "damage"]


@rule("HIT-045")
@proves(trait="life_steal")
@pytest.mark.parametrize(
    ("crit", "target", "healed"), [(0, {}, 7), (100, {}, 11), (0, {"shield": 500}, 7), (0, {"hp": 1}, 7)]
)
def test_life_steal(crit, target, healed):
    """With life steal, each hit heals the hero by that percentage of its damage, counted after a crit and
    before any shield."""
    board = bout(champion(hp=500, bonuses={"life_steal": 7, "crit": crit}), dummy(**target))
    assert board.attack("a", "x").of("healed", "unit", "amount") == [("a", healed)]


@rule("HIT-046")
@proves(trait="thorns")
@pytest.mark.parametrize(("hp", "left"), [(1000, 975), (10, 1), (1, 1)])
def test_thorns(hp, left):
    """Whoever hits a hero with thorns loses that percentage of the damage, at any distance, and keeps at
    least 1 HP."""
    board = duel("a . . x", a=champion("Ranger", hp=hp), x=champion(side="red", bonuses={"thorns": 25}))
    board.use("a", "Shot", "x")
    assert board.hp("a") == left


@rule("HIT-047")
@proves(trait="added_fire")
@pytest.mark.parametrize(("element", "added"), [(None, 20), ("ice", 30), ("lightning", 15)])
def test_added_fire(element, added):
    """Added fire follows each hit with that percentage of its damage, at least 1. The element wheel applies
    to it as to any fire, and DEF and shields don't."""
    board = bout(
        champion(atk=150, bonuses={"added_fire": 20}), dummy(element=element, defense=50, shield=500)
    )
    board.attack("a", "x")
    assert (board.hp("x"), board["x"]["shield"]) == (1000 - added, 400)


@proves(trait="added_lightning")
@pytest.mark.parametrize(("element", "added"), [(None, 20), ("fire", 30), ("ice", 15)])
def test_added_lightning(element, added):
    board = bout(champion(bonuses={"added_lightning": 20}), dummy(element=element))
    assert hurts(board.attack("a", "x")) == [("x", added)]
    assert board.statuses("x") == {}


@rule("HIT-047")
def test_added_damage_is_at_least_1_and_can_kill():
    outcome = bout(champion(atk=2, bonuses={"added_fire": 5}), dummy(hp=3)).attack("a", "x")
    assert outcome.of("died", "unit", "by") == [("x", "a")]


@rule("HIT-048")
@proves(trait=["bleed_chance", "poison_chance", "stun_chance"])
@pytest.mark.parametrize(
    ("rolls", "statuses"),
    [
        ([under(10), over(20), over(30)], {"bleed": 3}),
        ([over(10), under(20), over(30)], {"poison": 3}),
        ([over(10), over(20), under(30)], {"stun": 1}),
        ([under(10), under(20), under(30)], {"bleed": 3, "poison": 3, "stun": 1}),
    ],
)
def test_status_chances(rolls, statuses):
    """Against a target that survives the hit, gear rolls its chances one by one: bleed for 3 turns, then
    poison for 3, then stun for 1."""
    bonuses = {"bleed_chance": 10, "poison_chance": 20, "stun_chance": 30}
    board = bout(champion(bonuses=bonuses), rolls=[*LANDS, *rolls])
    board.attack("a", "x")
    assert board.statuses("x") == statuses


@rule("HIT-048")
def test_a_killing_hit_rolls_for_no_status():
    board = fight("a x y", a=champion(bonuses={"bleed_chance": 100}), x=dummy(hp=1), y=dummy())
    board.attack("a", "x")
    assert "x" not in board
    assert "bleed" not in board.rolled


@rule("HIT-049")
@proves(trait="strike_twice")
@pytest.mark.parametrize(
    ("rolls", "damage"),
    [
        ([*LANDS, under(15)], [50, 30]),
        ([*LANDS, over(15)], [50]),
        ([MISS, under(15)], [30]),
        ([*LANDS, under(15), MISS], [50]),
    ],
)
def test_strike_twice(rolls, damage):
    """Strike twice is a chance, rolled once for each skill used, of a further hit on the main target. That
    hit makes its own rolls, and deals 60% of the damage after DEF."""
    board = bout(champion(bonuses={"strike_twice": 15}), dummy(defense=50), rolls=rolls)
    assert board.attack("a", "x").hits() == [("x", each) for each in damage]


@rule("HIT-049")
def test_the_second_strike_comes_once_and_before_the_area():
    assassin = champion("Assassin", ultimate="Death Blossom", skills=["Stab"], bonuses={"strike_twice": 100})
    outcome = bout(assassin, drawing="a x y", y=dummy()).use("a", "Death Blossom", "x")
    assert outcome.hits() == [*[("x", 60)] * 4, ("x", 36), ("y", 60)]


def test_a_forecast_leaves_the_second_strike_out():
    assert len(bout(champion(bonuses={"strike_twice": 15})).forecast("a", "Strike", "x")["hits"]) == 1


@rule("HIT-050")
@proves(trait="cooldown")
@pytest.mark.parametrize(
    ("skill", "less", "cooldowns"),
    [("Power Strike", 1, {"Power Strike": 2}), ("Power Strike", 5, {"Power Strike": 1}), ("Slash", 1, {})],
)
def test_cooldown_reduction(skill, less, cooldowns):
    """Cooldown reduction takes its turns off a skill's cooldown as that starts, and leaves at least 1. A
    once-a-battle skill stays once a battle."""
    board = bout(champion(bonuses={"cooldown": less}))
    board.use("a", skill, "x")
    assert board["a"]["cooldowns"] == cooldowns


@rule("HIT-050")
def test_cooldown_reduction_spares_abilities_and_once_a_battle_skills():
    healer = hero("Healer", skills=["Resurrection"], bonuses={"cooldown": 1})
    board = bout(healer, drawing=". a . x", b=hero("Tank", fallen=True))
    board.ability("a")
    board.use("a", "Resurrection")
    assert (board["a"]["ability_cooldown"], board["a"]["cooldowns"]) == (4, {"Resurrection": 99})


@rule("HIT-051")
@proves(trait="healing")
@pytest.mark.parametrize(
    ("gear", "healing", "amount"),
    [
        ({}, 0, 31),  # 1.2 * (6 + 2 * 10)
        ({}, 50, 47),
        ({"weapon1": weapon("staff", atk=20)}, 0, 43),  # 10 + 31.2 * 1.05, for rank B
        ({"weapon1": weapon("wand", atk=20)}, 0, 41),  # rank C
        ({"weapon1": weapon("staff", atk=20)}, 50, 59),
        ({"weapon2": weapon("staff", atk=20)}, 0, 31),
    ],
)
def test_heals_with_gear(gear, healing, amount):
    """Holding a staff or a wand, a healer adds half of that weapon's ATK to a heal skill. The rest of the
    heal is multiplied by the weapon rank and by the healing bonus."""
    healer = hero("Healer", level=10, gear=gear, bonuses={"healing": healing})
    board = bout(healer, drawing="a b x", b=champion(hp=1))
    assert board.use("a", "Heal Ally", "b").of("healed", "amount") == [amount]


@rule("HIT-145")
@proves(trait="execute")
@pytest.mark.parametrize(("hp", "damage"), [(300, 100), (299, 125)])
def test_execute(hp, damage):
    """An Executioner's weapon multiplies attack by 1.25 when the target has less than 30% of its HP left."""
    assert bout(champion(bonuses={"execute": 25}), dummy(hp=hp)).attack("a", "x").damage == damage


@rule("HIT-146")
@proves(trait="ward")
@pytest.mark.parametrize(
    ("rolls", "statuses"),
    [([under(25), over(25)], {"weak": 2}), ([over(25), under(25)], {"break": 2}), ([under(25)] * 2, {})],
)
def test_ward(rolls, statuses):
    """A Warding item has a 25% chance to stop a bad status from an enemy. Each status gets its own roll, in
    alphabetical order."""
    warded = champion(side="red", bonuses={"ward": 25})
    board = duel("a . x", a=champion("Witch"), x=warded, rolls=[*LANDS, *rolls])
    board.use("a", "Hex", "x")
    assert board.statuses("x") == statuses


@rule("HIT-146")
def test_a_ward_works_without_a_hit():
    tank = champion("Tank", skills=["Taunting Roar"])
    board = duel("a x", a=tank, x=champion(side="red", bonuses={"ward": 25}), rolls=[under(25)])
    assert board.use("a", "Taunting Roar").of("resisted", "unit") == ["x"]
    assert board.statuses("x") == {}


@rule("HIT-146")
def test_a_ward_lets_through_what_ones_own_side_gives():
    healer = hero("Healer", hp=1, skills=["Blessing"], bonuses={"ward": 100})
    for skill, picks, statuses in (("Blessing", [], {"rally": 2}), ("Divine Grace", ["a"], {"lock": 3})):
        board = bout(healer)
        board.use("a", skill, *picks)
        assert board.statuses("a") == statuses


@rule("TRN-001")
@proves(trait="regeneration")
def test_regeneration():
    """A hero with the regeneration bonus recovers that percentage of its max HP whenever its side's turn
    begins."""
    board = bout(champion(max_hp=150, hp=138, bonuses={"regeneration": 3}), drawing="a . . x")
    assert [board.end_turn().of("healed", "amount") for _ in range(4)] == [[5], [5], [2], []]


@rule("TRN-001")
def test_regeneration_comes_too_late_for_a_hero_whom_poison_fells():
    poisoned = champion(hp=5, statuses={"poison": 2}, bonuses={"regeneration": 50})
    assert bout(poisoned, drawing="a b . x", b=champion()).end_turn().of("died", "unit") == ["a"]
