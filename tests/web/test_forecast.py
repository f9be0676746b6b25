"""The forecast on the page: each unit's HP before and after, and the chances."""

import pytest
from playwright.sync_api import expect

from tests.domain.battle.plain_units import brute, striker
from tests.domain.battle.stage import fight, goblin, hero, warrior
from tests.web.accessibility import assert_accessible
from tests.web.battle_page import click_tile, click_unit, expect_in_reach, press
from tests.web.controls import SIZES, size_id

TO = "\N{EN DASH}"


def outcome(page, unit):
    return page.get_by_role("region", name="Forecast").locator(f"[data-outcome='{unit}']")


def bar(page, unit):
    """Each part's share of the bar, in percent."""
    widths = "(parts) => parts.map((part) => [part.dataset.part, parseFloat(part.style.width)])"
    return dict(outcome(page, unit).locator("[data-part]").evaluate_all(widths))


def test_both_bars_show_before_and_after_at_every_size(open_battle):
    attacker, target = (
        warrior(atk=24, defense=4, hp=50, max_hp=50),
        goblin(atk=14, defense=4, hp=80, max_hp=100),
    )
    page, _ = open_battle(fight("W g . .", W=attacker, g=target))
    click_unit(page, 2)
    # 24 - 4 and 14 - 4, give or take a tenth.
    expect(outcome(page, 2).get_by_role("button")).to_have_text(f"Goblin 80 → 58{TO}62 HP")
    expect(outcome(page, 1).get_by_role("button")).to_have_text(f"Warrior 50 → 39{TO}41 HP")
    assert bar(page, 2) == {"kept": 58, "at-risk": 4, "lost": 18}
    assert bar(page, 1) == {"kept": 78, "at-risk": 4, "lost": 18}
    assert_accessible(page)
    for size in SIZES:
        page.set_viewport_size(size)
        shown = ".battle-outcome button, .battle-chances, .battle-actions button, [data-do=end_turn]"
        expect_in_reach(page, shown)


def test_the_damage_shown_is_what_can_be_rolled(open_battle):
    page, _ = open_battle(fight("W g . .", W=warrior(atk=19), g=goblin(defense=4, hp=80, max_hp=100)))
    click_unit(page, 2)
    for text in f"80 → 64{TO}66 HP", f"14{TO}16 damage":  # 13.5 to just under 16.5
        expect(outcome(page, 2)).to_contain_text(text)


def test_the_forecast_shows_each_part_and_who_may_fall(open_battle):
    attacker = striker(hp=100, skills=[], ultimate=None, statuses={"beast_mode": 2})
    page, _ = open_battle(fight("A X . .", A=attacker, X=brute(hp=130)))
    click_unit(page, 2)
    # Beast Mode adds a quarter of the hit, or as much as is left.
    for text in f"130 → 0{TO}17 HP", "May fall", f"Loses 90{TO}110 to hits. Loses 20{TO}26 to Beast Mode.":
        expect(outcome(page, 2)).to_contain_text(text)
    for text in f"100 → 0{TO}100 HP", "May fall", "Possible counter":
        expect(outcome(page, 1)).to_contain_text(text)


@pytest.mark.parametrize(
    ("statuses", "verdict"),
    [({}, "Falls if all hits land"), ({"steady_aim": 1}, "Lethal")],
    ids=["may miss", "sure"],
)
def test_only_a_certain_kill_is_lethal(open_battle, statuses, verdict):
    page, _ = open_battle(fight("R . g . .", R=hero("Ranger", statuses=statuses), g=goblin(hp=1)))
    click_unit(page, 2)
    expect(page.locator(".battle-falls")).to_have_text(verdict)


def test_a_heal_fills_the_bar(open_battle):
    page, _ = open_battle(fight("H W . . g", H=hero("Healer"), W=warrior(hp=99, max_hp=100), g=goblin()))
    press(page, '[data-skill="Heal Ally"]')
    click_unit(page, 2)
    expect(outcome(page, 2).get_by_role("button")).to_have_text("Warrior 99 → 100 HP")
    assert bar(page, 2) == {"kept": 99, "gained": 1}


def test_an_ultimate_is_never_chosen_for_the_player(open_battle):
    page, _ = open_battle(fight("W g . .", W=warrior(skills=[]), g=goblin()))
    click_unit(page, 2)
    expect(page.locator("[data-do=confirm]")).to_have_text("Use Strike")


def test_a_phone_shows_three_units_and_the_other_weapon_without_scrolling(open_battle):
    sword = {"name": "Steel Sword", "piece": "weapon", "weapon": "sword", "atk": 3}
    armed = warrior(gear={"weapon1": sword, "weapon2": sword}, skills=["Slash", "Whirlwind"], atk=200)
    sturdy = {"hp": 900, "max_hp": 900}
    page, _ = open_battle(fight("W g h .", W=armed, g=goblin(**sturdy), h=goblin(**sturdy)))
    press(page, "[data-skill=Whirlwind]")
    click_unit(page, 2)
    for size, other in zip(SIZES[2:], (2, 1), strict=True):
        page.set_viewport_size(size)
        expect(page.locator(".battle-outcome strong")).to_have_text(["Goblin 2", "Warrior", "Goblin 3"])
        shown = ".battle-outcome button, .battle-chances, .battle-skills button:visible"
        expect_in_reach(page, shown)
        press(page, f"[data-with-set='{other}']")
        expect(page.locator(f"[data-with-set='{other}']")).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize("size", SIZES, ids=size_id)
@pytest.mark.parametrize("drawing", [". . .\nW g h\n. i .", ". j .\nW g h\n. i ."], ids=["four", "five"])
def test_every_unit_of_an_area_attack_is_in_sight(open_battle, page, drawing, size):
    page.set_viewport_size(size)
    goblins = {each: goblin(hp=1 if each in "gi" else 900, max_hp=900) for each in "ghij" if each in drawing}
    open_battle(fight(drawing, W=warrior(skills=["Slash", "Whirlwind"], atk=200), **goblins))
    press(page, "[data-skill=Whirlwind]")
    click_tile(page, [1, 1])
    expect(page.locator(".battle-outcome")).to_have_count(len(goblins) + 1)
    expect(page.locator(".battle-outcome small")).to_have_text(["95%"] * len(goblins))
    expect(page.locator(".battle-falls")).to_have_text(["Falls if hit"] * 2)
    expect_in_reach(page, ".battle-outcome button, .battle-falls")
    page.get_by_text("Unit by unit").click()
    expect(page.get_by_text("No counter: an area attack draws none.")).to_be_visible()


def test_two_weapons_of_one_name_are_told_apart(open_battle):
    sword = {"name": "Steel Sword", "piece": "weapon", "weapon": "sword", "atk": 3}
    page, _ = open_battle(fight("W g . .", W=warrior(gear={"weapon1": sword, "weapon2": sword}), g=goblin()))
    click_unit(page, 2)
    expect(page.locator("[data-with-set]")).to_have_text(["Weapon 1 Steel Sword", "Weapon 2 Steel Sword"])
