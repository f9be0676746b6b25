"""What surrounds a battle's map: inspecting, levels, ending the turn, and the shortcuts."""

import pytest
from playwright.sync_api import expect

from tests.domain.battle.stage import fight, goblin, hero, warrior
from tests.server.stage import eventually
from tests.web.accessibility import assert_accessible
from tests.web.battle_page import (
    battle_of,
    click_unit,
    expect_in_reach,
    perform,
    played,
    press,
    select,
    settle,
    spot,
    sturdy_pair,
    tile_of,
    use_tool,
)
from tests.web.controls import SIZES
from tests.web.navigation import open_story


def close_dialog(page):
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)


def test_an_enemy_in_reach_can_be_inspected_in_every_way_without_a_blow(open_battle):
    page, seat = open_battle(fight("W g . .", W=warrior(), g=goblin(statuses={"lock": 3})))
    field, place = page.locator(".battle-map"), spot(page, tile_of(page, 2))

    def by_the_teams():
        use_tool(page, "teams")
        page.click("dialog [data-inspect='2']")

    field.tap(position=place)  # from here on, one more tap would strike
    settle(page)
    for inspect in (
        lambda: page.locator("[data-outcome='2'] button").tap(),
        lambda: field.click(position=place, button="right"),
        lambda: page.keyboard.press("i"),
        by_the_teams,
    ):
        inspect()
        sheet = page.get_by_role("dialog", name="About the Goblin")
        expect(sheet).to_contain_text("Lock, 3 turns left. Cannot walk.")
        expect(sheet).to_contain_text("A plain blow")
        sheet.get_by_role("button", name="Close").click()
        expect(sheet).to_have_count(0)
    assert played(seat) == []


def test_a_sheet_says_what_gear_does(open_battle):
    helm = {"name": "Vigil Greathelm", "piece": "helm", "weight": "heavy", "rarity": "epic", "set": "Vigil"}
    helm |= {"bonuses": {"ward": 20}, "powers": ["unbowed"]}
    page, _ = open_battle(fight("W . . . g", W=warrior(gear={"helm": helm}), g=goblin()))
    press(page, "[data-do=sheet]")
    for sentence in (
        "20% chance to resist a status",
        "Unbowed: Takes less damage when badly hurt.",
        "Vigil set. Two pieces: takes 5% less damage.",
    ):
        expect(page.get_by_role("dialog")).to_contain_text(sentence)
    assert_accessible(page)


def test_no_skill_of_any_class_is_worded_in_the_datas_terms(site, page):
    classes = site.seated("versus")["blue"].post("ask", question={"ask": "picker"}).json()["classes"]
    page.goto(site.url)
    figures = page.evaluate(
        """async (skills) => skills.map(
            (await import("web/games/battle/panels/skill-card.js")).skillFigures
        )""",
        [skill for each in classes for skill in each["skills"]],
    )
    assert any("Any range" in line for line in figures)
    assert not [line for line in figures if any(word in line for word in ("99", "_", "undefined", "NaN"))]


@pytest.mark.parametrize("opener", ["gear", "library", "guide"])
def test_a_dialog_is_accessible_and_has_no_two_buttons_alike(open_battle, opener):
    page, _ = open_battle("tricks")
    select(page, 3)
    press(page, f"[data-do={opener}]")
    assert_accessible(page)
    names = page.locator("dialog button").evaluate_all("all => all.map((b) => b.ariaLabel ?? b.textContent)")
    assert len(names) == len(set(names))


def test_xp_and_what_a_level_gave(open_battle):
    """Level 7 takes 7 times 6 XP to leave, and even a miss earns a point."""
    units = {"W": warrior(level=7, xp=41), "g": goblin(hp=999, max_hp=999)}
    page, seat = open_battle(fight("W g", scenario={"level_cap": 99}, **units))
    card = page.get_by_role("region", name="Warrior")
    expect(card).to_contain_text("41/42 XP")
    before = battle_of(seat)["units"]["1"]
    perform(page, {"do": "use_skill", "unit": 1, "skill": "Strike", "picks": [2]})
    after = battle_of(seat)["units"]["1"]
    gains = f"+{after['max_hp'] - before['max_hp']} HP, +{after['atk'] - before['atk']} ATK"
    expect(page.locator(".battle-level-ups")).to_contain_text(f"Warrior reaches level 8! {gains}")

    select(page, 1)
    expect(page.locator(".battle-level-ups")).to_be_empty()
    expect(card).to_contain_text(f"{after['xp']}/48 XP")

    page.reload()
    select(page, 1)
    press(page, "[data-do=sheet]")
    expect(page.get_by_role("dialog").get_by_text(f"Level 8 gave {gains}")).to_be_visible()


def test_end_turn_asks_only_while_a_hero_has_not_acted(open_battle):
    page, seat = open_battle(fight("W M" + " ." * 12 + " g", W=warrior(), M=hero("Mage"), g=goblin()))
    question, turn = page.get_by_role("dialog", name="End the turn?"), page.locator(".battle-turn")
    expect(turn).to_have_text("Turn 1")
    press(page, "[data-do=end_turn]")
    expect(question).to_contain_text("The Warrior and Mage have not acted.")
    question.get_by_role("button", name="Cancel").click()
    perform(page, {"do": "defend", "unit": 1})
    press(page, "[data-do=end_turn]")
    expect(question).to_contain_text("The Mage has not acted.")
    question.get_by_role("button", name="End it anyway").click()
    expect(turn).to_have_text("Turn 2")
    assert [action["do"] for action in played(seat)] == ["defend", "end_turn"]

    for unit in 1, 2:
        perform(page, {"do": "wait", "unit": unit})
    press(page, "[data-do=end_turn]")
    expect(turn).to_have_text("Turn 3")


def test_shortcuts_work_in_either_case_wherever_the_focus_is_but_not_behind_a_dialog(open_battle):
    page, seat = open_battle(sturdy_pair())
    danger = page.locator("[data-do=danger]")
    page.get_by_role("button", name="Menu", exact=True).focus()
    page.keyboard.press("Shift+D")
    expect(danger).to_have_attribute("aria-pressed", "true")
    page.evaluate("document.activeElement.blur()")
    page.keyboard.press("d")
    expect(danger).to_have_attribute("aria-pressed", "false")

    page.keyboard.press("Shift+E")
    expect(page.get_by_role("dialog", name="End the turn?")).to_be_visible()
    page.keyboard.press("d")
    close_dialog(page)
    settle(page)
    expect(danger).to_have_attribute("aria-pressed", "false")
    expect(page.locator("[data-hero='1']")).to_have_attribute("aria-pressed", "true")
    assert played(seat) == []


def test_the_map_stays_put_between_two_taps_on_a_phone(open_battle, page):
    page.set_viewport_size(SIZES[2])
    open_battle(sturdy_pair())
    before = page.locator(".battle-map").bounding_box()
    click_unit(page, 2)
    expect(page.locator("[data-do=confirm]")).to_have_text("Walk and use Slash")
    assert page.locator(".battle-map").bounding_box() == before


def test_the_story_opens_a_skill_that_it_names(open_battle):
    page, _ = open_battle(fight("W g . .", W=warrior(), g=goblin(hp=500, max_hp=500)))
    perform(page, {"do": "use_skill", "unit": 1, "skill": "Rend", "picks": [2]})
    open_story(page)
    page.locator(".match-drawer").get_by_role("button", name="Rend").first.click()
    expect(page.get_by_role("dialog", name="Rend")).to_contain_text("Each hit gives Bleed for 3 turns.")


def test_pointing_at_a_paragraph_of_the_story_lights_its_units(open_battle):
    page, _ = open_battle(fight("W g . . h", W=warrior(), g=goblin(hp=500, max_hp=500), h=goblin()))
    perform(page, {"do": "use_skill", "unit": 1, "skill": "Slash", "picks": [2]})
    open_story(page)
    lit, places = page.locator(".battle-map .battle-lit"), "all => all.map((it) => it.style.transform).sort()"
    page.locator(".match-drawer li", has_text="Slash").last.hover()
    expect(lit).to_have_count(2)
    expect(page.locator(".match-drawer")).to_contain_text("Goblin 2")
    expect(page.locator(".battle-legend")).to_contain_text("Goblin 2,")
    fighters = page.locator(".battle-map :is([data-unit='1'], [data-unit='2'])")
    assert lit.evaluate_all(places) == fighters.evaluate_all(places)
    page.mouse.move(0, 0)
    expect(lit).to_have_count(0)


def test_the_chosen_heros_numbers_and_statuses_are_in_sight_at_every_size(open_battle):
    ailing = warrior(statuses={"bleed": 2, "poison": 2})
    page, _ = open_battle(fight("W . . g", scenario={"level_cap": 99}, W=ailing, g=goblin()))
    expect(page.locator(".battle-hero .battle-notes strong")).to_have_count(2)
    for size in SIZES:
        page.set_viewport_size(size)
        expect_in_reach(page, ".battle-hero :is(dl, .battle-notes, button)")


def test_the_arrows_reach_the_map_from_the_page_or_a_button(open_battle):
    page, seat = open_battle(sturdy_pair())
    page.evaluate("document.activeElement.blur()")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".battle-legend")).to_contain_text("(1,0)")
    page.locator("[data-do=end_turn]").focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator(".battle-map [data-unit='1']")).to_have_attribute("data-tile", "2,0")
    assert [action["do"] for action in played(seat)] == ["move"]


def test_holding_the_target_inspects_it_where_a_tap_would_strike(open_battle):
    page, seat = open_battle(fight("W g . .", W=warrior(), g=goblin()))
    click_unit(page, 2)
    box, place = page.locator(".battle-map").bounding_box(), spot(page, tile_of(page, 2))
    finger = {axis: box[axis] + place[axis] for axis in "xy"}
    devtools, last_press = page.context.new_cdp_session(page), page.evaluate("window.lastPress")
    devtools.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    eventually(lambda: page.evaluate("window.lastPress") > last_press)
    page.evaluate("window.lastPress += 600")  # the stamp of the release
    devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    devtools.detach()
    expect(page.get_by_role("dialog", name="About the Goblin")).to_be_visible()
    assert played(seat) == []
