"""Which gear counts towards a new floor's level."""

from tests.domain.climb.stage import ROSTER, climb
from tests.domain.climb.test_floors import monster_level
from tests.rulebook import rule

pytestmark = rule("FLR-009")


def charm(points):
    return {"name": "Charm", "piece": "charm", "atk": points}


def weapon(kind, points, **more):
    return {"name": kind, "piece": "weapon", "weapon": kind, "atk": points, **more}


def wearing(bag=(), **gear):
    return climb(bag=bag, heroes={name: {"gear": worn} for name, worn in gear.items()})


def charmed(bag=()):
    return wearing(bag, **{name: {"charm": charm(50)} for name in ROSTER[:5]})


def assert_counts(run, points):
    run.win()
    found = len(run.run["haul"]["items"])
    with run.edited() as position:  # without the winning blow's loot
        bag = position["battle"]["sides"][0]["bag"]
        del bag[len(bag) - found :]
    run.do("continue")
    assert run.memory["level"] == monster_level(2, 1 + points / 2.5 / 5, 5)


def test_gear_that_was_taken_off_counts():
    run = charmed()
    run.start()
    for unit in range(2, 6):
        run.do("unequip", unit=unit, slot="charm")
    assert_counts(run, 250)


def test_gear_counts_on_a_hero_outside_the_reference_team():
    assert_counts(wearing(Knight={"charm": charm(100)}), 100)


def test_a_spare_adds_nothing_and_a_better_item_only_what_it_is_better_by():
    assert_counts(charmed([charm(50), charm(49)] * 6), 250)
    assert_counts(charmed([charm(150)]), 350)


def test_spare_weapons_fill_no_slot_that_the_hero_has_never_used():
    assert_counts(wearing([weapon("sword", 100)] * 3), 200)  # Warrior, Ranger
    assert_counts(wearing([weapon("wand", 100)] * 6), 200)  # Mage, Healer


def test_a_side_weapon_that_was_taken_off_counts():
    run = wearing(Tank={"weapon1": weapon("lance", 100), "weapon2": weapon("lance", 100)})
    for slot in "weapon1", "weapon2":
        run.do("unequip", unit=2, slot=slot)
    assert_counts(run, 200)


def test_what_nobody_in_the_reference_team_can_use_adds_nothing():
    assert_counts(wearing([weapon("gun", 100), weapon("sword", 100, rarity="epic")]), 0)


def test_an_item_that_two_could_use_goes_to_the_one_with_nothing_else():
    # The Warrior or the Tank could have the axe, but the swords need the Warrior and the Ranger.
    bag = [weapon("axe", 200), weapon("sword", 100), weapon("sword", 100), weapon("lance", 50)]
    assert_counts(wearing(bag), 400)
