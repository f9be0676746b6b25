"""The climb in the page: a floor won, the shop, a save, and what else lies between battles."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.domain.climb.stage import climb, remove, roster, standing
from tests.server.stage import Server
from tests.web.accessibility import assert_accessible
from tests.web.battle_page import expect_in_reach, perform, tile_of
from tests.web.conftest import TAKES_ANY_SAVE
from tests.web.controls import (
    PHONE,
    SIZES,
    expect_large_targets,
    expect_no_sideways_scrolling,
    expect_value,
    named,
    press,
    size_id,
)
from tests.web.navigation import concede, join_with_client, lobby

WARRIOR = 1
SWORD = {"name": "Old Sword", "piece": "weapon", "weapon": "sword", "atk": 3}
MARKUP = {"name": "<img src=x onerror=alert(1)>", "piece": "charm", "hp": 6}

OPENS_UNDER_REVISION_1 = """
from tactics.application.referee import first_event
first_event._revision = lambda game, _: first_event.Revision(first_event.GAMES[game].mends, 1)
"""


@pytest.fixture
def resume(site, page, tmp_path):
    """Goes on with a staged run in a browser. Gives the page, and what reads the run's position."""

    def resume(run, site=site, page=page):
        run.match.save(path := tmp_path / "staged.save")
        opened = site.http.post("/api/saves", content=path.read_bytes()).raise_for_status().json()
        client = join_with_client(page, site, opened["match"], opened["invites"]["player"])
        return page, lambda: client.view()["position"]

    return resume


def one_blow_from_the_shop():
    """Floor 6, with one feeble monster just above the starting rows, and a Warrior about to ascend."""
    run = climb(6, gold=500, bag=[SWORD, MARKUP, SWORD])
    with run.edited() as position:
        battle = position["battle"]
        last, *others = standing(position, "monster")
        for monster in others:
            remove(position, monster)
        last |= {"tile": [0, len(battle["map"]) - 3], "hp": 1, "atk": 1, "move": 0, "marks": {}}
        last |= {"skills": [], "ultimate": None}
        battle["map"][-3:] = ["g" * len(battle["map"])] * 3
        battle["level_cap"], position["chests"] = 30, []
        roster(position)["Warrior"] |= {"level": 29, "xp": 29 * 6 - 1, "hp": 500, "max_hp": 500}
    return run, last


def win(page, position, monster):
    """A blow can miss, and the last one brings choices."""
    while (now := position())["phase"] == "battle":
        if choices := now["battle"]["choices"]:
            perform(
                page, {"do": "decide", "choice": "Paladin" if choices[0]["kind"] == "ascension" else "keep"}
            )
        elif roster(now)["Warrior"]["finished"]:
            perform(page, {"do": "end_turn"})
        else:
            perform(page, {"do": "use_skill", "unit": WARRIOR, "skill": "Slash", "picks": [monster["id"]]})


def items(page, name):
    return page.get_by_role("list", name=name).get_by_role("button")


def compared(within, hero):
    return within.get_by_role("list", name="Compared with").get_by_role("listitem", name=hero, exact=True)


def choose(within, name):
    """Presses the button whose name begins so."""
    within.get_by_role("button", name=re.compile(f"^{name}")).click()


def bag(position):
    return position["battle"]["sides"][0]["bag"]


def shop_with(*stock, **more):
    run = climb(7, **more)
    with run.edited() as position:
        position["run"]["floors"]["7"]["stock"] = list(stock)
    return run


@pytest.mark.usefixtures("double_clicks")
def test_a_won_floor_the_shop_and_a_save(resume, cli, tmp_path):
    run, monster = one_blow_from_the_shop()
    page, position = resume(run)
    bar = page.locator(".climb-bar")
    expect(bar).to_contain_text("Floor 6")
    beside = [0, monster["tile"][1] + 1]
    perform(page, {"do": "place", "unit": WARRIOR, "to": beside})
    assert tile_of(page, WARRIOR) == beside
    press(page, "Begin the battle")
    page.wait_for_selector(".battle:not([data-placing])")
    win(page, position, monster)

    summary = page.get_by_role("region", name="Summary")
    expect(summary).to_contain_text("Floor 6 is won")
    page.reload()
    warrior = summary.get_by_role("listitem", name="Warrior")
    expect(warrior).to_contain_text("Level 29 → 30")
    expect(warrior).to_contain_text("Became Paladin")
    expect(warrior).to_contain_text(re.compile(r"\+\d+ HP"))
    purse = position()["gold"]
    expect(summary).to_contain_text(f"{purse - 500} gold")
    for name in position()["run"]["summary"]["items"]:
        expect(summary).to_contain_text(name)
    press(page, "Climb to floor 7")

    expect(items(page, "For sale")).to_have_count(6)
    bought, price = position()["run"]["floors"]["7"]["stock"][0], position()["run"]["shop"]["prices"][0]
    press(page, f"Buy for {price} gold")
    expect(items(page, "For sale")).to_have_count(5)
    choose(page, "Your bag")
    items(page, "Your bag").filter(has_text=MARKUP["name"]).click()
    press(page, "Sell for 9 gold")  # a common item costs 12, and 3 more for every 3 HP; the shop pays half
    expect(bar).to_contain_text(f"{purse - price + 9} gold")
    press(page, "Combine…")
    press(page, "Combine them")
    expect(page.get_by_text("You made")).to_be_visible()
    expect(items(page, "Your bag").last).to_contain_text("Steel Sword")
    press(page, "Leave the shop")
    expect(named(page, "Begin the battle")).to_be_enabled()

    choose(bar, "Floor 7")
    with page.expect_download() as download:
        press(page, "Download a save")
    assert download.value.suggested_filename.startswith("climb-floor-7")
    download.value.save_as(save := tmp_path / "tower.save")
    press(page, "Close")
    match = cli("load", save, "--json").json["match"]
    loaded = cli("view", match, "--as", "player", "--json").json["position"]
    assert (loaded["phase"], loaded["run"]["floor"], loaded["gold"]) == ("prepare", 7, purse - price + 9)
    assert bag(loaded)[-2] == bought
    assert roster(loaded)["Warrior"]["ascension"] == "Paladin"


@pytest.mark.usefixtures("double_clicks")
def test_between_battles_on_a_phone(resume, page):
    run = climb(6, highest=7, bag=[SWORD], heroes={"Tank": {"level": 30, "ascension": "Guardian"}})
    run.lose()
    page.set_viewport_size(PHONE)
    _, position = resume(run)
    dialog = page.get_by_role("dialog")
    expect(page.get_by_role("heading", name="Defeat on floor 6")).to_be_visible()
    expect_no_sideways_scrolling(page)
    press(page, "See the field")
    expect(page.locator(".battle-map")).to_be_visible()
    press(page, "Back to the summary")
    press(page, "Try again")
    expect(named(page, "Begin the battle")).to_be_visible()

    press(page, "Heroes")
    choose(dialog, "Witch")
    press(dialog, "Enlist the Witch")
    expect(named(dialog, "Take this team")).to_be_disabled()
    choose(dialog, "Mage")
    press(dialog, "Bench the Mage")
    press(dialog, "Take this team")
    expect(dialog).to_have_count(0)
    assert sorted(position()["run"]["team"]) == ["Healer", "Ranger", "Tank", "Warrior", "Witch"]

    press(page, "Heroes")
    choose(dialog, "Tank")
    press(dialog, "Become Warlord")
    expect(named(dialog, "Become Guardian")).to_be_disabled()
    assert roster(position())["Tank"]["ascension"] == "Warlord"
    press(dialog, "Close")

    choose(page, "Floor 6")
    expect(dialog.get_by_role("listitem")).to_have_count(7)
    press(dialog, "Travel to floor 7")
    expect(page.get_by_role("button", name="Buy for")).to_be_disabled()
    expect(page.get_by_text(f"You need {position()['run']['shop']['prices'][0]} more gold.")).to_be_visible()
    choose(page, "Your bag")
    expect(items(page, "Your bag").first).to_contain_text("Fits Warrior, Ranger")


def test_the_shop_compares_equips_and_is_open_until_the_battle(resume):
    fine = SWORD | {"name": "Fine Sword", "atk": 9, "bonuses": {"crit": 5}}
    page, position = resume(shop_with(fine, gold=500, bag=[SWORD]))
    dialog = page.get_by_role("dialog")
    expect(compared(page, "Warrior")).to_contain_text("+9 ATK")
    expect(compared(page, "Mage")).to_contain_text("The Mage doesn't train with the sword.")
    expect(compared(page, "Knight")).to_contain_text("bench")
    expect(compared(page, "Knight").get_by_role("button")).to_have_count(0)
    press(compared(page, "Warrior"), "Buy and equip")
    expect(page.get_by_text("The Warrior now has Fine Sword.")).to_be_visible()
    assert roster(position())["Warrior"]["gear"]["weapon1"]["name"] == "Fine Sword"

    choose(page, "Your bag")
    armed = compared(page, "Warrior, weapon 1")
    expect(armed).to_contain_text(re.compile("\N{MINUS SIGN}6 ATK.*In place of Fine Sword"))
    expect(armed).to_contain_text("+5% crit chance")
    press(armed, "Gear")
    dialog.locator("[data-do=unequip]").click()
    expect(dialog.locator("[data-do=unequip]")).to_have_count(0)
    press(dialog, "Close")
    expect(items(page, "Your bag")).to_have_count(2)

    press(page, "Leave the shop")
    press(page, "Bag (2)")
    expect(dialog.get_by_role("button", name="Sell")).to_have_count(0)
    press(compared(dialog, "Ranger"), "Equip")
    expect(items(dialog, "Your bag")).to_have_count(1)
    assert roster(position())["Ranger"]["gear"]["weapon1"]["name"] == "Old Sword"
    press(dialog, "Close")
    press(page, "Shop")
    press(page, "Leave the shop")
    press(page, "Begin the battle")
    page.get_by_role("button", name="Floor 7").filter(has_text="monsters").click()
    press(dialog, "Start over on floor 7")
    press(page, "Leave it")
    expect(named(page, "Begin the battle")).to_be_visible()
    expect(named(page, "Shop")).to_have_count(0)


def test_a_weapon_is_compared_with_both_that_a_hero_carries(resume):
    gear = {"weapon1": SWORD | {"name": "Fine Sword", "atk": 9}, "weapon2": SWORD}
    keen = SWORD | {"name": "Keen Sword", "atk": 5}
    page, position = resume(shop_with(keen, gold=500, heroes={"Warrior": {"gear": gear}}))
    expect(compared(page, "Warrior, weapon 1")).to_contain_text("\N{MINUS SIGN}4 ATK")
    second = compared(page, "Warrior, weapon 2")
    expect(second).to_contain_text(re.compile(r"\+2 ATK.*In place of Old Sword"))
    press(second, "Buy and equip")
    expect(page.get_by_text("The Warrior now has Keen Sword.")).to_be_visible()
    worn = roster(position())["Warrior"]["gear"]
    assert (worn["weapon1"]["name"], worn["weapon2"]["name"]) == ("Fine Sword", "Keen Sword")

    press(compared(page, "Warrior"), "Gear")
    for line in "Fine Sword (weapon 1): \N{MINUS SIGN}6 ATK", "Keen Sword (weapon 2): \N{MINUS SIGN}2 ATK":
        expect(page.get_by_role("dialog")).to_contain_text(f"Against {line}")


def test_the_player_chooses_the_two_to_combine_and_sees_the_result_first(resume):
    blades = [SWORD | {"rarity": "rare", "bonuses": {"damage": each}} for each in (4, 6, 8)]
    run = shop_with(bag=[*blades, MARKUP])
    page, position = resume(run)
    made = run.ask("combine", items=[0, 2])["item"]
    choose(page, "Your bag")
    items(page, "Your bag").last.click()
    expect(named(page, "Combine…")).to_have_count(0)
    items(page, "Your bag").first.click()
    press(page, "Combine…")
    parents = page.get_by_role("group", name="Items to combine").get_by_role("button")
    expect(parents).to_have_count(3)
    parents.nth(1).click()
    expect(named(page, "Combine them")).to_be_disabled()
    parents.nth(2).click()
    result = page.get_by_role("region", name="The result")
    expect(result).to_contain_text(made["name"])
    expect(result).to_contain_text(f"+{made['bonuses']['damage']}% damage")
    assert_accessible(page)
    press(page, "Combine them")
    expect(page.get_by_text(f"You made {made['name']}.")).to_be_visible()
    assert bag(position()) == [blades[1], MARKUP, made]


def test_a_shop_of_revision_1_offers_only_what_its_rules_allow(resume, new_page, tmp_path):
    server = Server(
        tmp_path, str(tmp_path / "old.db"), program=("-c", OPENS_UNDER_REVISION_1 + TAKES_ANY_SAVE)
    )
    with closing(server.start()) as site, closing(new_page()) as page:
        _, position = resume(climb(6, highest=7, gold=500, bag=[SWORD, SWORD]), site, page)
        choose(page, "Floor 6")
        press(page, "Travel to floor 7")
        page.get_by_role("button", name="Buy for").click()
        choose(page, r"Your bag \(3\)")
        expect(compared(page, "Warrior")).to_contain_text("+3 ATK")
        expect(page.get_by_role("list", name="Compared with").get_by_role("button")).to_have_count(0)
        press(page, "Heroes")
        expect(page.get_by_role("region", name="Gear")).to_be_visible()
        expect(named(page, "Change gear")).to_have_count(0)
        press(page, "Close")
        press(page, "Combine…")
        expect(page.get_by_text("They make one item of the next rarity.")).to_be_visible()
        press(page, "Combine them")
        expect(items(page, "Your bag")).to_have_count(2)
        assert bag(position())[-1]["rarity"] == "uncommon"
        press(page, "Leave the shop")
        expect(named(page, "Begin the battle")).to_be_visible()
        expect(named(page, "Shop")).to_have_count(0)


def test_a_hero_on_the_bench_can_be_inspected(resume):
    run = climb(heroes={"Knight": {"xp": 4, "gear": {"weapon1": SWORD}}})
    card = run.ask("picker")["heroes"][-1]
    page, _ = resume(run)
    press(page, "Heroes")
    choose(page, "Knight")
    sheet = page.get_by_role("article", name="Knight", exact=True)
    texts = [each["about"] for each in (*card["skills"], card["ability"], *card["ascensions"])]
    for text in "4 of 6 XP to level 2", "Old Sword", "Becomes one of these at level 30.", *texts:
        expect(sheet).to_contain_text(text)
    expect(sheet.get_by_role("button")).to_have_count(0)


@pytest.mark.parametrize("size", SIZES, ids=size_id)
def test_every_screen_fits_with_its_main_button_in_sight(resume, page, size):
    run = climb(6, highest=7, gold=12345, bag=[SWORD, MARKUP, SWORD] * 4)
    run.lose()
    page.set_viewport_size(size)
    resume(run)

    def check(main):
        expect(named(page, main)).to_be_in_viewport(ratio=1)
        expect_no_sideways_scrolling(page)
        expect_value(
            lambda: page.locator(".stage").evaluate("it => it.scrollHeight <= it.clientHeight"), True
        )
        buttons = page.locator(":is(.climb-bar, .climb-between, .climb-dialog) button:visible")
        expect_large_targets(buttons)
        if size["width"] == 390:
            assert_accessible(page)

    check("Try again")
    press(page, "Try again")
    check("Begin the battle")
    for opener, main in ("Heroes", "Take this team"), ("Bag", "Close"), ("Floor 6", "Download a save"):
        choose(page, opener)
        page.get_by_role("dialog").locator("li, .climb-roster > *").first.wait_for()
        check(main)
        press(page, "Close")
    choose(page, "Floor 6")
    press(page, "Travel to floor 7")
    expect(page.get_by_role("dialog")).to_have_count(0)
    check("Leave the shop")
    press(page, "Leave the shop")
    check("Begin the battle")


def test_placing_on_a_phone_held_sideways_leaves_the_map_its_height(resume, page):
    page.set_viewport_size({"width": 720, "height": 390})
    resume(shop_with(gold=12345, bag=[SWORD]))
    press(page, "Leave the shop")
    expect(named(page, "Shop")).to_be_visible()
    expect_value(lambda: page.locator(".battle-map").bounding_box()["height"] >= 6 * 44, True)
    expect_in_reach(page, ".climb-bar button, [data-hero], .battle-prompt, .battle-more")


def test_the_lobby_and_the_ending_say_how_far_the_climb_got(resume, site):
    page, _ = resume(climb(6, highest=7))
    expect(named(page, "Begin the battle")).to_be_visible()
    concede(page)
    expect(page.locator(".match-result h2")).to_have_text("Retired")
    expect(page.get_by_text("Floors won").locator("..")).to_contain_text("6")
    expect(lobby(page, site, "climb").locator(".lobby-matches").get_by_text("floor 6").first).to_be_visible()


def test_choosing_a_team_leaves_its_heroes_where_they_were_put(resume):
    page, position = resume(climb(6, highest=7))

    def places():
        return {hero["name"]: hero["tile"] for hero in standing(position(), "hero")}

    perform(page, {"do": "place", "unit": WARRIOR, "to": position()["start_tiles"][0]})
    placed, dialog = places(), page.get_by_role("dialog")
    assert placed["Warrior"] == position()["start_tiles"][0]
    press(page, "Heroes")
    press(dialog, "Take this team")
    expect(dialog).to_have_count(0)
    assert places() == placed

    press(page, "Heroes")
    for verb, hero in ("Bench", "Tank"), ("Enlist", "Witch"):
        choose(dialog, hero)
        press(dialog, f"{verb} the {hero}")
    press(dialog, "Take this team")
    expect(dialog).to_have_count(0)
    del placed["Tank"]
    assert places() == placed | {"Witch": places()["Witch"]}


def test_a_practice_fight_has_no_run_around_it(site, page):
    match, invites = site.open("climb", options={"practice": 5})
    client = join_with_client(page, site, match, invites["player"])
    choose(page, "Practice")
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("seize the throne")
    expect(dialog.get_by_role("button")).to_have_text(["Close", "Download a save"])
    press(dialog, "Close")
    perform(page, {"do": "end_turn"})
    assert client.view()["position"]["battle"]["turn"] == 2


def test_a_practice_fight_is_drawn_in_the_biome_that_its_story_names(site, page):
    match, invites = site.open("climb", options={"practice": 16})
    client = join_with_client(page, site, match, invites["player"])
    [biome] = {fact["biome"] for line in client.log() for fact in line.get("facts", []) if "biome" in fact}
    plains = page.evaluate(
        "async (name) => (await import('web/games/battle/map/biomes.js')).biomeNamed(name).plains", biome
    )
    expect(page.locator(".battle-map .battle-ground path").first).to_have_attribute("fill", plains)


def test_a_watcher_follows_and_can_change_nothing(site, page):
    [player] = site.seated("climb", watchers=True).values()
    page.goto(f"{site.url}/#watch/{player.match}")
    bar = page.locator(".climb-bar")
    expect(bar).to_contain_text("4 monsters.")
    expect(bar.get_by_role("button")).to_have_text([re.compile("Floor 1")])
    player.act({"do": "start"})
    page.get_by_role("button", name="4 monsters").click()
    expect(page.get_by_role("dialog").get_by_role("button")).to_have_text(["Close"])
