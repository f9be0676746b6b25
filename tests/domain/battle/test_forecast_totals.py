"""What a forecast says that each unit loses. A striker's Strike deals 90 to 110, and so does a brute's."""

import pytest

from tactics.domain.battle.interface.forecast_simulation import Script, Simulator
from tactics.domain.battle.interface.memory_checkpoint import Checkpoint
from tactics.domain.battle.mechanics.skill_use import perform, prepare
from tests.domain.battle.plain_units import brute, striker
from tests.domain.battle.stage import HIGH, HIT, LOW, duel, dummy, fight, hero


def forecast(attacker, target, skill="Strike"):
    return fight("A X", A=attacker, X=target).forecast("A", skill, "X")


def versus(attacker, target, **more):
    return duel("A X", A=attacker, X=target | {"side": "red"}, **more)


def parts(told, unit):
    [entry] = (each for each in told["losses"] if each["unit"] == unit)
    return {part["cause"]: part["loss"] for part in entry["parts"]}


def test_added_damage_counts_and_passes_a_shield():
    told = forecast(striker(statuses={"beast_mode": 2}), dummy(shield=100))
    assert parts(told, 2) == {"beast_mode": [23, 28], "skill": [0, 10]}  # a quarter of 90, and of 110
    assert (told["loss"], told["kill"]) == ([23, 38], None)


def test_the_most_has_crits_and_chance_hits():
    told = forecast(striker(bonuses={"crit": 10, "strike_twice": 15}), dummy())
    assert told["loss"] == [90, 165 + 99]  # 110 x 1.5, and 66 x 1.5


def test_the_most_that_can_be_rolled_is_just_short_of_a_tenth_more():
    told = forecast(striker(atk=15, bonuses={"crit": 10}), dummy())
    [hit] = told["hits"]
    assert (hit["damage"], hit["most_damage"]) == ([14, 15, 17], 16)  # 16.5 rounds up, and is never reached
    assert (hit["crit"], hit["most_crit"], told["loss"]) == ([21, 26], 24, [14, 24])


def test_thorns_hurt_where_no_counter_comes():
    told = versus(striker(), striker(bonuses={"thorns": 50}, statuses={"stun": 1})).forecast(
        "A", "Strike", "X"
    )
    assert (told["no_counter"], told["own_loss"], parts(told, 1)) == (
        "stunned",
        [45, 55],
        {"thorns": [45, 55]},
    )


def test_the_worst_for_the_attacker_is_the_hardest_hit_that_does_not_kill():
    told = versus(striker(), striker(hp=101, bonuses={"thorns": 100})).forecast("A", "Strike", "X")
    assert told["own_loss"] == [101, 100 + 110]
    assert (told["loss"], told["kill"], told["countered"]) == ([90, 101], "possible", "sometimes")


def test_a_boss_that_the_hit_enrages_strikes_back_harder():
    told = forecast(striker(), brute(size="boss", hp=600))
    assert told["own_loss"] == told["counter"]["damage"][::2] == [90, 143]  # x 1.3 below 500 HP


def test_the_least_may_need_a_hit_that_is_not_the_lowest():
    """Each shot deals 54 to 66. One of 61 leaves under 300 HP, where Unbowed cuts the next to 41."""
    shooter = striker("Gunslinger", skills=["Double Tap"])
    target = striker("Mage", side="red", hp=360, powers=["unbowed"])
    told = duel("A . X", A=shooter, X=target).forecast("A", "Double Tap", "X")
    assert told["loss"] == [61 + 41, 60 + 66]


def test_life_steal_is_a_loss_below_nothing():
    told = forecast(striker(hp=500, bonuses={"life_steal": 20}), dummy(statuses={"stun": 1}))
    assert told["own_loss"] == [-22, -18]


def test_a_heal_is_greatest_where_it_just_reaches_full_health():
    """She pays 50, and so lacks 56. Two heals are 25 to 31 each, and the second gets what is left."""
    witch = striker("Witch", level=30, ascension="Blood Witch", hp=994, bonuses={"life_steal": 20})
    told = parts(forecast(witch, dummy(statuses={"stun": 1})), 1)
    assert told == {"life_steal": [-31, -25], "blood_witch": [50 - 28, 50 - 25]}


def test_a_cost_is_part_of_the_attackers_loss():
    witch = striker("Witch", level=30, ascension="Blood Witch")
    assert parts(forecast(witch, dummy()), 1)["blood_witch"] == [50 - 31, 50 - 25]  # less a fifth of 154, 126


def test_a_stun_by_chance_may_stop_the_counter():
    told = forecast(striker(bonuses={"stun_chance": 10}), brute())
    assert (told["own_loss"], told["countered"]) == ([0, 110], "sometimes")


@pytest.mark.parametrize(
    ("target", "bonuses", "loss", "kill", "countered"),
    [
        ({"hp": 111}, {}, [90, 110], None, "always"),
        ({"hp": 110}, {}, [90, 110], "possible", "sometimes"),
        ({"hp": 90}, {}, [90, 90], "if_all_hit", "after_a_miss"),
        ({"hp": 90}, {"hit": 5}, [90, 90], "certain", None),
        ({"hp": 90, "shield": 1}, {"hit": 5}, [89, 90], "possible", "sometimes"),
        ({"hp": 90, "statuses": {"unbroken": 2}}, {"hit": 5}, [89, 89], None, "always"),
    ],
)
def test_a_kill_is_certain_only_if_no_roll_can_stop_it(target, bonuses, loss, kill, countered):
    told = forecast(striker(bonuses=bonuses), dummy(**target))
    assert (told["loss"], told["kill"], told["countered"]) == (loss, kill, countered)
    assert told["no_counter"] == (None if countered else "fallen")


@pytest.mark.parametrize(
    ("hp", "target", "loss", "death"),
    [(111, 1000, [90, 110], None), (90, 1000, [90, 90], "if_all_hit"), (90, 90, [0, 0], "possible")],
)
def test_the_attacker_may_fall_if_only_after_a_miss(hp, target, loss, death):
    told = forecast(striker(hp=hp), brute(hp=target))
    assert (told["own_loss"], told["own_death"]) == (loss, death)


def test_a_charge_in_a_counter_is_covered_and_the_hidden_walk_is_not_told():
    def staged(walked):
        knight = striker("Mage", powers=["long_charge"], walked=walked)
        return versus(striker("Mage"), knight, rolls=[HIT, LOW, HIT, HIGH])

    told = staged(6).forecast("A", "Strike", "X")
    assert told == staged(0).forecast("A", "Strike", "X")
    assert told["own_loss"] == [90, 143]  # up to 30% more
    assert staged(2).forecast("A", "Strike", "X", seat="watcher")["own_loss"] == [99, 121]
    (board := staged(6)).attack("A", "X")
    assert board.hp("A") == 1000 - 143


def test_a_run_is_played_again_if_it_differs_only_in_a_hidden_walk_that_matters():
    battle = versus(striker("Mage"), striker("Mage", powers=["long_charge"])).rebuilt("blue")
    attacker, target = battle.units

    def strike():
        perform(use := prepare(battle, attacker, battle.rules.strike, [target]))
        return use

    simulator = Simulator(battle, Checkpoint(battle), attacker, strike)
    # The third run borrows its counter's calculation from the first, and must still know that it matters.
    scripts = [{}, {"walked": 1}, {"foe_damage": 1}, {"foe_damage": 1, "walked": 1}]
    counters = [simulator.play(Script(each)).loss(attacker.id) for each in scripts]
    assert counters == [90, 117, 110, 143]  # a long walk adds 30%


def test_a_blow_drawn_by_the_walk_counts():
    wall = striker("Mage", side="red", statuses={"lance_wall": 2})
    told = duel("A . X", A=striker("Mage"), X=wall).forecast("A", "Strike", "X", at=[1, 0])
    assert (told["own_loss"], told["counter"]["damage"]) == ([81 + 90, 99 + 110], [90, 100, 110])


def test_a_target_drawn_at_random_may_lose_nothing():
    twin = hero("Assassin", atk=100, skills=["Twin Fangs"])
    told = fight("y A X\n. z .", A=twin, X=dummy(), y=dummy(), z=dummy()).forecast("A", "Twin Fangs", "X")
    losses = {each["unit"]: each["loss"] for each in told["losses"]}
    assert (told["others"], losses) == ([], {2: [81, 99], 3: [0, 99], 4: [0, 99]})
