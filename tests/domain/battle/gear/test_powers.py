"""The powers of the class legendaries. Most are worn as a charm here, without the weapon's other bonuses."""

import pytest

from tests.domain.battle.gear.armory import LANDS, bout, champion, hurts, over, stats, taken, under, weapon
from tests.domain.battle.stage import MISS, duel, dummy, fight, hero
from tests.helpers import refused
from tests.rulebook import proves, rule


@rule("HIT-070")
@proves(trait="battle_rhythm")
def test_battle_rhythm():
    """Battle Rhythm (Warrior): every hit that lands raises the attack of the next by 8%, to 24% at most.
    The count starts afresh with the Warrior's turn."""
    warrior = champion(skills=["Slash"], ultimate="Thousand Cuts", powers=["battle_rhythm"])
    board = bout(warrior, dummy(statuses={"stun": 3}))
    forecast = board.forecast("a", "Thousand Cuts", "x")["hits"]
    assert [hit["damage"][1] for hit in forecast] == [60, 65, 70, 74, 74]
    assert board.use("a", "Thousand Cuts", "x").of("hit", "damage") == [60, 65, 70, 74, 74]
    board.end_turn()
    assert board.attack("a", "x").damage == 100


@rule("HIT-070")
def test_counters_keep_the_rhythm_and_misses_do_not():
    board = bout(champion(powers=["battle_rhythm"]), drawing="y a x", y=dummy(), rolls=[MISS])
    board.attack("a", "x")
    assert [hit["damage"] for hit in board.end_turn().of("hit") if hit["by"] == "a"] == [100, 108]


@rule("HIT-071")
@proves(trait="unbowed")
@pytest.mark.parametrize(("hp", "damage"), [(300, 80), (299, 60)])
def test_unbowed(hp, damage):
    """Unbowed (Warrior): a hit that finds the Warrior under 30% of its max HP deals a quarter less."""
    assert taken(champion(hp=hp, defense=20, powers=["unbowed"])) == damage


@rule("HIT-072")
@proves(trait="bulwark_aura")
def test_bulwark_aura():
    """Bulwark Aura (Tank): hits on an adjacent ally deal 15% less. The Tank gets nothing from its own aura,
    and two auras are no better than one."""
    tank = champion("Tank", powers=["bulwark_aura"])
    assert taken(champion(), drawing="t a x", t=tank) == 85
    assert taken(champion(), drawing="t . a x", t=tank) == 100
    assert taken(champion(), drawing="t a x\n. u .", t=tank, u=tank) == 85
    assert taken(tank) == 100
    assert bout(tank).attack("a", "x").damage == 100


@rule("HIT-073")
@proves(trait="retaliate")
@pytest.mark.parametrize(("rolled", "second_turn"), [(under(30), []), (over(30), [("a", 100)])])
def test_retaliate(rolled, second_turn):
    """Retaliate (Tank): each enemy hit that the Tank survives has a 30% chance to cost the attacker its
    next turn, by a stun."""
    board = bout(champion("Tank", powers=["retaliate"]), dummy(atk=100), rolls=[*LANDS, rolled])
    assert [board.end_turn().hits() for _ in range(3)] == [[("a", 100)], second_turn, [("a", 100)]]


@rule("HIT-073")
def test_retaliating_against_a_counter_stuns_for_1():
    board = bout(champion("Tank", powers=["retaliate"]), rolls=[*LANDS, *LANDS, under(30)])
    board.attack("a", "x")
    assert board.statuses("x") == {"stun": 1}


@rule("HIT-073")
@pytest.mark.parametrize(("hp", "statuses"), [(1000, {"stun": 2}), (1, {})])
def test_retaliate_works_at_range_if_the_tank_survives(hp, statuses):
    tank = champion("Tank", side="red", hp=hp, powers=["retaliate"])
    board = duel("a . x y", a=champion("Ranger"), x=tank, y=champion(side="red"), rolls=[*LANDS, under(30)])
    board.use("a", "Shot", "x")
    assert board.statuses("a") == statuses


@rule("HIT-074")
@proves(trait="long_charge")
@pytest.mark.parametrize(("tiles", "damage"), [(0, 100), (1, 105), (4, 120), (6, 130), (7, 130)])
def test_charge(tiles, damage):
    """Charge (Knight): attack grows by 5% for every tile walked in the turn, and stops growing at 30%."""
    board = bout(champion("Knight", powers=["long_charge"]), drawing="a " + ". " * tiles + "x")
    board.move("a", tiles, 0)
    assert board.attack("a", "x").damage == damage


@rule("LVL-023")
@proves(trait="valor")
def test_valor():
    """Valor (Knight): Move is 1 higher while the legendary is in the first weapon slot."""
    assert stats(hero("Knight", level=30))[3] == 8
    assert stats(hero("Knight", level=30, gear={"weapon1": "Frostspire"}))[3] == 9
    assert stats(hero("Knight", level=30, gear={"weapon2": "Frostspire"}))[3] == 8


@rule("HIT-075")
@proves(trait="dragonblood")
@pytest.mark.parametrize(("element", "added"), [(None, 15), ("ice", 23)])
def test_dragonblood(element, added):
    """Dragonblood (Dragon Knight): each hit carries 15% added fire, and leaves a survivor with burn 2."""
    board = bout(champion("Dragon Knight", powers=["dragonblood"]), dummy(element=element))
    assert hurts(board.attack("a", "x")) == [("x", added)]
    assert board.statuses("x") == {"burn": 2}


@rule("HIT-075")
def test_damage_thrown_back_carries_no_dragonblood():
    rider = champion("Dragon Knight", skills=["Dragon Scales"], powers=["dragonblood"], statuses={"snare": 3})
    board = bout(rider, dummy(atk=100))
    board.use("a", "Dragon Scales")
    board.end_turn()
    assert (board.hp("x"), board.statuses("x")) == (980, {})


def hide(**overrides):
    return champion("Dragon Knight", side="red", powers=["wyrms_hide"], **overrides)


@rule("HIT-076")
@proves(trait="wyrms_hide")
def test_wyrms_hide():
    """Wyrm's Hide (Dragon Knight): burn and frozen never take hold, whatever their source."""
    board = duel(
        "a x . b",
        a=champion("Dragon Knight", powers=["dragonblood"]),
        b=champion("Mage", ascension="Cryomancer"),
        x=hide(),
    )
    assert board.use("a", "Dragon Claw", "x").of("resisted", "status") == ["burn"]
    assert board.ability("b", "x").of("resisted", "status") == ["frozen"]
    assert board.statuses("x") == {"bleed": 2}


@rule("HIT-076")
def test_wyrms_hide_keeps_off_a_fire_field():
    board = duel("a . x y", a=champion("Ranger", skills=["Flaming Volley"]), x=hide(), y=champion(side="red"))
    board.use("a", "Flaming Volley", "x")
    assert hurts(board.end_turn()) == [("y", 60)]


@rule("HIT-069")
def test_contagion_and_wyrms_hide():
    """When Contagion copies a burn, it passes over a Dragon Knight who has Wyrm's Hide and reaches everyone
    else in its radius."""
    burning = champion(side="red", statuses={"burn": 2, "weak": 2})
    witch = champion("Witch", skills=["Contagion"])
    board = duel("a . x y z", a=witch, x=burning, y=hide(), z=champion(side="red"))
    board.use("a", "Contagion", "x")
    assert (board.statuses("y"), board.statuses("z")) == ({"weak": 2}, {"burn": 2, "weak": 2})


@rule("HIT-077")
@proves(trait="eagle_eye")
def test_eagle_eye():
    """Eagle Eye (Ranger): an attack that reaches beyond 1 tile gains another tile of range."""
    board = bout(
        champion("Ranger", powers=["eagle_eye"]), drawing="a z y . . . . x w", w=dummy(), y=dummy(), z=dummy()
    )
    for skill, target in (("Shot", "w"), ("Shot", "z"), ("Strike", "y")):
        with refused("bad_target"):
            board.use("a", skill, target)
    assert board.use("a", "Shot", "x").hits() == [("x", 100)]


@rule("HIT-078")
@proves(trait="pinning_shot")
@pytest.mark.parametrize(("rolled", "statuses"), [(under(25), {"snare": 1}), (over(25), {})])
def test_pinning_shot(rolled, statuses):
    """Pinning Shot (Ranger): one hit in four, by the dice, also gives snare 1."""
    board = bout(champion("Ranger", powers=["pinning_shot"]), rolls=[*LANDS, rolled])
    board.attack("a", "x")
    assert board.statuses("x") == statuses


@rule("HIT-079")
@proves(trait="quick_hands")
def test_quick_hands():
    """Quick Hands (Gunslinger): every turn, the Gunslinger may act again after its first attack. A second
    attack finishes it as usual."""
    board = bout(champion("Gunslinger", powers=["quick_hands"]), drawing="a . x")
    for _ in range(2):
        board.use("a", "Quick Shot", "x")
        assert not board["a"]["finished"]
        board.use("a", "Quick Shot", "x")
        assert board["a"]["finished"]
        board.end_turn()


@rule("HIT-079")
def test_quick_hands_gives_no_undo_or_second_move():
    board = bout(champion("Gunslinger", powers=["quick_hands"]), drawing="a . . x")
    board.move("a", 1, 0)
    board.use("a", "Quick Shot", "x")
    with refused("nothing_to_undo"):
        board.do("undo", "a")
    with refused("cannot_move"):
        board.move("a", 0, 0)


@rule("HIT-080")
@proves(trait="ricochet")
@pytest.mark.parametrize(
    ("drawing", "bounces"),
    [
        ("a . x z y", [("z", 20)]),
        ("a z x y .", [("y", 20)]),  # a tie goes by unit order
        ("a . x . y z", [("y", 20)]),
        ("a . x . . y z", []),
    ],
)
def test_ricochet(drawing, bounces):
    """Ricochet (Gunslinger): after a hit, the enemy closest to the target, if one is within 2 tiles of it,
    loses HP equal to a fifth of the damage. DEF and shields don't help, and it bounces no further."""
    armored = dummy(defense=500, shield=500)
    board = bout(champion("Gunslinger", powers=["ricochet"]), drawing=drawing, y=armored, z=armored)
    assert hurts(board.use("a", "Quick Shot", "x")) == bounces


@rule("HIT-080")
def test_a_ricochet_leaves_a_killing_hit_and_can_kill():
    gunslinger = champion("Gunslinger", atk=2, powers=["ricochet"])
    board = bout(gunslinger, dummy(hp=1), "a . x y z", y=dummy(hp=1), z=dummy())
    assert board.use("a", "Quick Shot", "x").of("died", "unit", "by") == [("x", "a"), ("y", "a")]
    assert board.hp("z") == 1000


@rule("HIT-081")
@proves(trait="ambush")
@pytest.mark.parametrize(("hp", "damage"), [(1000, 130), (999, 100)])
def test_ambush(hp, damage):
    """Ambush (Assassin): attack is multiplied by 1.3 against a target that has lost no HP."""
    assert bout(champion("Assassin", powers=["ambush"]), dummy(hp=hp)).attack("a", "x").damage == damage


@rule("HIT-082")
@proves(trait=["shadowstep", "shadowed"])
@pytest.mark.parametrize("cooldowns", [{}, {"Cloak": 2}])
def test_shadowstep(cooldowns):
    """Shadowstep (Assassin): after a kill, enemies can't pick the Assassin until its turn comes round or it
    attacks again. Cloak's own cooldown is neither started nor reset."""
    board = bout(
        champion("Assassin", powers=["shadowstep"], cooldowns=cooldowns), dummy(hp=1), "y a x", y=dummy()
    )
    board.attack("a", "x")
    assert board["a"]["cooldowns"] == cooldowns
    assert board.end_turn().hits() == []
    assert (board.statuses("a"), board["a"]["cooldowns"]) == ({}, dict.fromkeys(cooldowns, 1))
    assert board.end_turn().hits() == [("a", 1)]


@rule("HIT-082")
def test_a_second_attack_leaves_the_shadows():
    dancer = champion("Assassin", ascension="Blade Dancer", powers=["shadowstep"])
    board = bout(dancer, dummy(hp=1), "y a x", y=dummy())
    board.attack("a", "x")
    assert board.statuses("a") == {"shadowed": 1}
    board.attack("a", "y")
    assert board.statuses("a") == {}


@rule("HIT-083")
@proves(trait="arcane_echo")
@pytest.mark.parametrize(("rolled", "hits"), [(under(20), 2), (over(20), 1)])
def test_arcane_echo(rolled, hits):
    """Arcane Echo (Mage): a magic hit that its target survives has a 20% chance to be repeated at full
    strength. A repeat or a counter is never repeated."""
    rolls = [*LANDS, rolled, *LANDS, under(20)]
    board = bout(champion("Mage", powers=["arcane_echo"]), drawing="a . x", rolls=rolls)
    assert board.use("a", "Fireball", "x").hits() == [("x", 120)] * hits


@rule("HIT-083")
def test_a_physical_hit_or_a_counter_has_no_echo():
    board = bout(champion("Mage", powers=["arcane_echo"]), rolls=[*LANDS, under(20)])
    assert board.attack("a", "x").hits() == [("x", 100)]
    mage = champion("Mage", side="red", gear={"weapon1": weapon("wand")}, powers=["arcane_echo"])
    board = duel("a . x", a=champion("Ranger"), x=mage, rolls=[*LANDS, *LANDS, under(20)])
    assert board.use("a", "Shot", "x").of("hit", "unit") == ["x", "a"]


@rule("HIT-084")
@proves(trait="overflow")
@pytest.mark.parametrize(
    ("skill", "gear", "cooldown"), [("Meteor", 0, 3), ("Meteor", 1, 2), ("Chain Lightning", 1, 1)]
)
def test_overflow(skill, gear, cooldown):
    """Overflow (Mage): counts as 1 turn of cooldown reduction, on top of any from other gear."""
    mage = champion("Mage", skills=["Chain Lightning"], powers=["overflow"], bonuses={"cooldown": gear})
    board = bout(mage, drawing="a . x")
    board.use("a", skill, "x")
    assert board["a"]["cooldowns"] == {skill: cooldown}


@rule("HIT-085")
@proves(trait="sanctuary")
@pytest.mark.parametrize(("before", "after"), [(0, 25), (10, 25), (40, 40)])
def test_sanctuary(before, after):
    """Sanctuary (Healer): whoever a heal skill reaches has its shield raised to a fifth of its own max HP.
    A larger shield stays."""
    ally = champion(max_hp=123, hp=1, shield=before)
    board = bout(hero("Healer", powers=["sanctuary"]), drawing="a b x", b=ally)
    board.use("a", "Heal Ally", "b")
    assert (board["b"]["shield"], board["a"]["shield"]) == (after, 0)


@rule("HIT-086")
@proves(trait="lifeline")
def test_lifeline():
    """Lifeline (Healer): the first unit of the Healer's side to reach 0 HP in a battle is left with 1
    instead, however far away it is. It can be the Healer."""
    healer = hero("Healer", powers=["lifeline"])
    board = bout(champion(hp=50), dummy(atk=100), "b . . . . . . . . a x", b=healer)
    assert board.end_turn().of("spared", "unit", "by") == [("a", "b")]
    assert board.hp("a") == 1
    assert board.end_turn().of("died", "unit") == ["a"]


@rule("HIT-086")
def test_lifeline_saves_the_healer_and_no_enemy():
    board = bout(champion("Healer", hp=5, powers=["lifeline"]), dummy(hp=1), "y a x", y=dummy(atk=100))
    assert board.attack("a", "x").of("died", "unit") == ["x"]
    board.end_turn()
    assert board.hp("a") == 1


@rule("HIT-086")
def test_a_fallen_healer_holds_no_lifeline():
    healer = hero("Healer", powers=["lifeline"], fallen=True)
    board = bout(champion(hp=50), dummy(atk=100), "c . a x", b=healer, c=champion())
    assert board.end_turn().of("died", "unit") == ["a"]


@rule("TRN-002")
@pytest.mark.parametrize("status", ["poison", "burn", "bleed"])
def test_lifeline_against_a_status(status):
    """Lifeline's one rescue of the battle is also spent on an ally whom poison, burn or bleed takes to 0 HP
    as the turn starts."""
    board = bout(
        champion(hp=5, statuses={status: 3}), drawing="a b . x", b=hero("Healer", powers=["lifeline"])
    )
    board.end_turn()
    assert board.hp("a") == 1
    assert board.end_turn().of("died", "unit") == ["a"]


@rule("HIT-087")
@proves(trait="hex_mastery")
def test_hex_mastery():
    """Hex Mastery (Witch): each status that she puts on an enemy has its count raised by 1."""
    board = bout(champion("Witch", powers=["hex_mastery"], bonuses={"poison_chance": 100}), drawing="a . x")
    board.use("a", "Hex", "x")
    assert board.statuses("x") == {"break": 3, "weak": 3, "poison": 4}


@rule("HIT-087")
def test_hex_mastery_does_not_lengthen_what_the_witch_bears():
    plain, master = (bout(champion("Witch", powers=powers)) for powers in ([], ["hex_mastery"]))
    plain.ability("a")
    master.ability("a")
    assert list(master.statuses("a").values()) == list(plain.statuses("a").values()) == [2]
    board = duel("a . x", a=champion("Witch"), x=champion("Witch", side="red", powers=["hex_mastery"]))
    board.use("a", "Hex", "x")
    assert board.statuses("x") == {"break": 2, "weak": 2}


@rule("HIT-088")
@proves(trait="soul_siphon")
@pytest.mark.parametrize(
    ("skill", "ascension", "healed"),
    [("Toxic Bolt", None, [7]), ("Hex", None, [13]), ("Hex", "Juggernaut", [7])],  # it can't be broken
)
def test_soul_siphon(skill, ascension, healed):
    """Soul Siphon (Witch): she recovers a twentieth of her max HP for every status of hers that takes hold
    on an enemy."""
    witch = champion("Witch", max_hp=130, hp=1, powers=["soul_siphon"])
    board = duel("a . x", a=witch, x=champion("Tank", side="red", ascension=ascension))
    assert board.use("a", skill, "x").of("healed", "amount") == healed


def test_a_power_needs_its_weapon_in_hand():
    gear = {"weapon1": weapon("lance"), "weapon2": "Dragonbone Lance"}
    for weapon_set, statuses in ((1, {}), (2, {"burn": 2})):
        board = fight("a x", a=champion("Dragon Knight", level=30, gear=gear), x=dummy())
        board.use("a", "Strike", "x", set=weapon_set)
        assert board.statuses("x") == statuses
