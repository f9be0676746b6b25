"""The battlefield that Versus and the climb share."""

import re

import pytest
from playwright.sync_api import expect

from tests.domain.battle.stage import fight, goblin, hero, warrior
from tests.web.battle_page import (
    LANE,
    battle_of,
    click_tile,
    click_unit,
    end_turn,
    perform,
    played,
    press,
    select,
    settle,
    spot,
    sturdy_pair,
    tile_of,
)
from tests.web.controls import PHONE, expect_no_sideways_scrolling
from tests.web.input_timing import GAPS, click_again, hurry
from tests.web.tabs import frozen_animations


def zone(page, name):
    """The tiles that are washed in a zone's colour."""
    path = page.get_attribute(f"[data-zone={name}] .battle-wash", "d")
    side = int(page.get_attribute(".battle-map", "data-tile-size"))
    return {(int(x) // side, int(y) // side) for x, y in re.findall(r"M(\d+) (\d+)", path)}


@pytest.mark.usefixtures("double_clicks")
def test_moving_undoing_and_finishing(open_battle):
    page, seat = open_battle("floor-1")
    assert {(1, 11), (0, 13), (3, 11)} <= zone(page, "reach")
    assert not {(1, 10), (4, 13), (9, 12)} & zone(page, "reach")  # water, an ally, and too far

    page.locator(".battle-map").hover(position=spot(page, [1, 11]))
    expect(page.locator(".battle-route")).to_have_attribute("points", "60,540 60,500 60,460")
    expect(page.locator(".battle-legend")).to_have_text("Plains (1,11). Costs 1 Move.")
    click_tile(page, [1, 11])
    assert tile_of(page, 1) == [1, 11]
    press(page, "[data-do=undo]")
    assert tile_of(page, 1) == [1, 13]

    press(page, "[data-do=defend]")
    expect(page.locator("[data-unit='1'] .battle-done")).to_be_attached()
    expect(page.locator(".battle-prompt")).to_contain_text("Tank")  # the next hero is ready for orders
    assert [action["do"] for action in played(seat)] == ["move", "undo", "defend"]


def test_tapping_an_enemy_forecasts_before_it_strikes(open_battle):
    page, seat = open_battle(sturdy_pair())
    page.emulate_media(reduced_motion="no-preference")
    click_unit(page, 2)
    forecast = page.get_by_role("region", name="Forecast")
    expect(forecast).to_contain_text("18\N{EN DASH}22 damage, 95% to hit")  # 24 - 4, give or take a tenth
    expect(forecast.locator(".battle-counter")).to_contain_text("9\N{EN DASH}11 damage, 90% to hit")

    press(page, '[data-skill="Power Strike"]')  # the target and the walk are kept
    expect(forecast).to_contain_text("No counter: an ultimate draws none.")
    assert played(seat) == []

    click_unit(page, 2)
    walk, blow = played(seat)
    assert (walk["to"], blow["skill"], blow["picks"]) == ([2, 0], "Power Strike", [2])
    assert tile_of(page, 1) == [2, 0]
    perform(page, {"do": "end_turn"})
    expect(page.locator('[data-skill="Power Strike"]')).to_contain_text("Ready in")
    press(page, '[data-skill="Power Strike"]')  # which can now only be read
    expect(page.get_by_role("dialog", name="Power Strike")).to_contain_text("Deals physical damage.")
    expect(forecast).to_be_hidden()


def test_a_skill_of_several_picks(open_battle):
    gunslinger = hero("Gunslinger", level=18, skills=["Roll Out"])
    page, seat = open_battle(fight("G . . . . . . . . g", G=gunslinger, g=goblin(hp=500, max_hp=500)))
    press(page, '[data-skill="Roll Out"]')
    assert zone(page, "choice") == {(1, 0), (2, 0), (3, 0)}
    click_tile(page, [5, 0])
    expect(page.get_by_role("alert")).to_contain_text("must pick an open tile")

    click_tile(page, [1, 0])  # 8 from the goblin, and the shot reaches 6
    expect(page.locator(".battle-prompt")).to_contain_text("nothing to aim at")
    press(page, "[data-do=back]")
    click_tile(page, [3, 0])
    expect(page.locator(".battle-prompt")).to_have_text("Roll Out: pick an enemy in sight.")
    click_unit(page, 2)
    press(page, "[data-do=confirm]")
    assert [(action["skill"], action["picks"]) for action in played(seat)] == [("Roll Out", [[3, 0], 2])]
    assert tile_of(page, 1) == [3, 0]


def test_danger_zones_statuses_and_the_guide(open_battle):
    poisoned = goblin(statuses={"poison": 2})
    page, _ = open_battle(fight("W . . . . . . . . g . . . . . . .", W=warrior(), g=poisoned))
    threatened = {(x, 0) for x in range(4, 15)}  # Move 4, and a blow at 1
    press(page, "[data-do=danger]")
    assert zone(page, "danger") == threatened
    press(page, "[data-do=danger]")
    expect(page.locator("[data-zone=danger]")).to_have_count(0)

    click_unit(page, 2)
    assert (zone(page, "roam"), zone(page, "danger")) == ({(x, 0) for x in range(5, 14)}, threatened)
    expect(page.get_by_role("region", name="Goblin")).to_contain_text(
        "Poison, 2 turns left. Loses HP as its turn starts."
    )

    press(page, "[data-do=guide]")
    for sentence in "Takes 25% less damage here.", "Fire beats Ice", "Sword beats Lance", "Has more Move.":
        expect(page.get_by_role("dialog")).to_contain_text(sentence)


@pytest.mark.usefixtures("double_clicks")
def test_gear_and_the_bar(open_battle):
    page, seat = open_battle("tricks")
    select(page, 4)
    press(page, "[data-do=gear]")
    expect(page.get_by_role("dialog")).to_contain_text("The Knight doesn't train with the wand.")
    page.keyboard.press("Escape")

    actions = [
        {"do": "switch_set", "unit": 3, "set": 2},
        {"do": "unequip", "unit": 3, "slot": "charm"},
        {"do": "bring", "unit": 3, "skills": ["Blink", "Fireball"]},
        {"do": "equip", "unit": 3, "item": 2, "slot": "weapon2"},
        {"do": "drop", "item": 0},
    ]
    for action in actions:
        perform(page, action)
    battle = battle_of(seat)
    mage = battle["units"]["3"]
    assert (mage["weapon_set"], mage["skills"], mage["finished"]) == (2, ["Blink", "Fireball"], True)
    assert mage["gear"]["weapon2"]["name"] == "Brutal Starfall Rod"
    assert [item["name"] for item in battle["sides"][0]["bag"]] == ["Leather Boots", "Lucky Coin"]


@pytest.mark.usefixtures("double_clicks")
def test_waiting_choices(open_battle):
    """Even a miss earns the point that each hero lacks."""
    units = {"W": warrior(level=29, xp=173), "V": warrior(level=8, xp=47), "g": goblin(hp=999, max_hp=999)}
    page, seat = open_battle(fight("W g V", scenario={"level_cap": 99}, **units))
    choice = page.get_by_role("region", name="A waiting choice")

    perform(page, {"do": "use_skill", "unit": 1, "skill": "Strike", "picks": [3]})
    expect(choice).to_contain_text("Shelters adjacent allies")
    perform(page, {"do": "decide", "choice": "Paladin"})
    expect(choice).to_contain_text("The Warrior has learned Holy Judgment")
    perform(page, {"do": "decide", "choice": "replace"})
    perform(page, {"do": "use_skill", "unit": 2, "skill": "Strike", "picks": [3]})
    perform(page, {"do": "decide", "choice": "replace", "drop": "Rend"})

    expect(choice).to_be_hidden()
    first, second, _ = battle_of(seat)["units"].values()
    assert (first["ascension"], first["ultimate"]) == ("Paladin", "Holy Judgment")
    assert second["skills"] == ["Slash", "Shoulder Check", "Whirlwind", "Crescent Wave"]


def test_an_unchanged_bar_cannot_be_brought(open_battle):
    page, _ = open_battle("tricks")
    press(page, "[data-do=library]")
    bring, skill = page.locator("[data-do=bring]"), page.locator("[data-known]").first
    expect(bring).to_be_disabled()
    skill.click()
    expect(bring).to_be_enabled()
    skill.click()
    expect(bring).to_be_disabled()


@pytest.mark.parametrize("gap", GAPS)
def test_only_a_later_click_on_wait_finishes_the_next_hero(open_battle, gap):
    page, seat = open_battle("floor-1")
    press(page, "[data-do=wait]")
    click_again(page, gap)
    settle(page)
    assert len(played(seat)) == 1
    click_again(page, 520 - gap)
    settle(page)
    assert [(action["do"], action["unit"]) for action in played(seat)] == [("wait", 1), ("wait", 2)]


def test_quick_clicks_in_different_places_all_count_and_so_do_those_on_zoom(open_battle):
    page, seat = open_battle("floor-1")
    select(page, 1)
    hurry(page, 60)
    click_tile(page, [1, 11])
    hurry(page, 60)
    press(page, "[data-do=undo]")
    assert [action["do"] for action in played(seat)] == ["move", "undo"]
    press(page, "[aria-label='Zoom in']")
    assert click_again(page, 120)


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_a_held_or_doubled_key_stops_at_the_question_of_a_drop(open_battle, key):
    page, seat = open_battle("tricks")
    press(page, "[data-do=gear]")
    page.locator("[data-do=drop]").first.press(key)
    hurry(page, 400)
    for _ in range(3):  # a second press, which is then held
        page.keyboard.down(key)
    page.keyboard.up(key)
    settle(page)
    assert played(seat) == []
    page.keyboard.press(key)
    settle(page)
    assert played(seat) == [{"do": "drop", "item": 0}]


@pytest.mark.parametrize("by_key", [False, True])
def test_the_other_sides_turn_can_be_skipped(open_battle, by_key):
    page, seat = open_battle(fight(LANE, W=warrior(hp=500, max_hp=500), g=goblin(hp=500, max_hp=500)))
    with frozen_animations(page):
        skip = page.get_by_role("button", name="Skip")
        expect(skip).to_be_hidden()
        end_turn(page)
        expect(skip).to_be_visible()
        page.keyboard.press("s") if by_key else skip.click()
        settle(page)
        assert tile_of(page, 2) == battle_of(seat)["units"]["2"]["tile"] != [3, 0]
        expect(skip).to_be_hidden()
        end_turn(page)  # the next turn is acted out again
        skip.click()
        settle(page)


def test_choosing_between_spirits(open_battle):
    tamer = warrior(spirit={"kind": "Wolf", "element": "ice"})
    battle = fight("W s . . g", W=tamer, s=goblin(element="fire", hp=1, marks={"spirit": 1}), g=goblin())
    battle.attack("W", "s")
    page, seat = open_battle(battle)
    choice = page.get_by_role("region", name="A waiting choice")
    expect(choice.get_by_role("button")).to_contain_text(["Keep the Wolf", "Take the Goblin"])
    perform(page, {"do": "decide", "choice": "replace"})
    assert battle_of(seat)["units"]["1"]["spirit"] == {"kind": "Goblin", "element": "fire"}


def test_playing_by_keyboard(open_battle):
    page, seat = open_battle(sturdy_pair())
    page.focus(".battle-map")
    right = "ArrowRight"
    for key in right, "Enter", "u", "n", right, right, "Enter", "1", "Escape", "2", right, "Enter", "Enter":
        page.keyboard.press(key)
        settle(page)
    assert [(action["do"], action.get("to") or action.get("skill")) for action in played(seat)] == [
        ("move", [1, 0]),
        ("undo", None),
        ("move", [2, 0]),
        ("use_skill", "Rend"),
    ]


def test_a_phone_pans_the_map_and_never_the_page(open_battle, page):
    page.set_viewport_size(PHONE)
    _, seat = open_battle("tricks")
    field = page.locator(".battle-map")
    before, box = field.get_attribute("viewBox"), field.bounding_box()
    page.mouse.move(box["x"] + 200, box["y"] + 100)
    page.mouse.down()
    page.mouse.move(box["x"] + 100, box["y"] + 200, steps=3)
    page.mouse.up()
    assert field.get_attribute("viewBox") != before
    assert played(seat) == []  # a drag is no click

    select(page, 1)
    field.tap(position=spot(page, [1, 15]))
    expect(page.locator("[data-unit='1']")).to_have_attribute("data-tile", "1,15")
    settle(page)
    press(page, "[data-do=gear]")
    expect_no_sideways_scrolling(page)
