"""The climb in the page: a floor won, the shop, a save, and what else lies between battles."""

import pytest
from playwright.sync_api import expect

from tests.domain.climb.stage import climb, remove, roster, standing
from tests.server.stage import eventually
from tests.web.battle_page import perform, tile_of
from tests.web.controls import PHONE, fits_the_window, named, press
from tests.web.navigation import join_with_client

WARRIOR = 1
SWORD = {"name": "Old Sword", "piece": "weapon", "weapon": "sword", "atk": 3}
MARKUP = {"name": "<img src=x onerror=alert(1)>", "piece": "charm", "hp": 6}


@pytest.fixture
def resume(site, page, tmp_path):
    """Goes on with a staged run in a browser. Gives the page, and what reads the run's position."""

    def resume(run):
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
    return page.get_by_role("list", name=name).get_by_role("listitem")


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
    eventually(lambda: position()["phase"] == "battle")
    win(page, position, monster)

    summary = page.get_by_role("region", name="Summary")
    expect(summary).to_contain_text("Floor 6 is won")
    page.reload()
    expect(summary.get_by_role("listitem", name="Warrior")).to_contain_text("Level 29 → 30")
    purse = position()["gold"]
    expect(summary).to_contain_text(f"{purse - 500} gold")
    for name in position()["run"]["summary"]["items"]:
        expect(summary).to_contain_text(name)
    press(page, "Climb to floor 7")

    expect(items(page, "For sale")).to_have_count(6)
    bought, price = position()["run"]["floors"]["7"]["stock"][0], position()["run"]["shop"]["prices"][0]
    press(items(page, "For sale").first, f"Buy for {price} gold")
    expect(items(page, "For sale")).to_have_count(5)
    # A common item costs 12, and 3 more for every 3 HP. The shop pays half.
    press(items(page, "Your bag").filter(has_text=MARKUP["name"]), "Sell for 9 gold")
    expect(bar).to_contain_text(f"{purse - price + 9} gold")
    press(page, "Combine two: Old Sword")
    expect(items(page, "Your bag").last).to_contain_text("Steel Sword")
    press(page, "Leave the shop")
    expect(named(page, "Begin the battle")).to_be_enabled()

    with page.expect_download() as download:
        press(bar, "Save")
    download.value.save_as(save := tmp_path / "tower.save")
    match = cli("load", save, "--json").json["match"]
    loaded = cli("view", match, "--as", "player", "--json").json["position"]
    assert (loaded["phase"], loaded["run"]["floor"], loaded["gold"]) == ("prepare", 7, purse - price + 9)
    assert loaded["battle"]["sides"][0]["bag"][-2] == bought
    assert roster(loaded)["Warrior"]["ascension"] == "Paladin"


@pytest.mark.usefixtures("double_clicks")
def test_between_battles_on_a_phone(resume, page):
    run = climb(6, highest=7, bag=[SWORD], heroes={"Tank": {"level": 30, "ascension": "Guardian"}})
    run.lose()
    page.set_viewport_size(PHONE)
    _, position = resume(run)
    dialog = page.get_by_role("dialog")
    expect(page.get_by_role("heading", name="Defeat on floor 6")).to_be_visible()
    assert fits_the_window(page)
    press(page, "See the field")
    expect(page.locator(".battle-map")).to_be_visible()
    press(page, "Back to the summary")
    press(page, "Try again")

    press(page, "Choose team")
    press(dialog.get_by_role("article", name="Witch"), "Enlist")
    expect(named(dialog, "Take this team")).to_be_disabled()
    press(dialog.get_by_role("article", name="Mage"), "Bench")
    assert fits_the_window(page)
    press(dialog, "Take this team")
    expect(dialog).to_have_count(0)
    assert sorted(position()["run"]["team"]) == ["Healer", "Ranger", "Tank", "Warrior", "Witch"]
    assert fits_the_window(page)

    press(page, "Ascensions")
    press(dialog, "Become Warlord")
    expect(dialog).to_have_count(0)
    assert roster(position())["Tank"]["ascension"] == "Warlord"
    press(page, "Ascensions")
    expect(named(dialog, "Become Guardian")).to_be_disabled()
    assert fits_the_window(page)
    press(dialog, "Close")

    press(page, "Floors")
    expect(dialog.get_by_role("listitem")).to_have_count(7)
    assert fits_the_window(page)
    press(dialog, "Travel to floor 7")
    expect(items(page, "For sale").first.get_by_role("button")).to_be_disabled()
    expect(items(page, "Your bag").first).to_contain_text("Fits Warrior, Ranger")
    assert fits_the_window(page)


def test_choosing_a_team_leaves_its_heroes_where_they_were_put(resume):
    page, position = resume(climb(6, highest=7))

    def places():
        return {hero["name"]: hero["tile"] for hero in standing(position(), "hero")}

    perform(page, {"do": "place", "unit": WARRIOR, "to": position()["start_tiles"][0]})
    placed, dialog = places(), page.get_by_role("dialog")
    assert placed["Warrior"] == position()["start_tiles"][0]
    press(page, "Choose team")
    press(dialog, "Take this team")
    expect(dialog).to_have_count(0)
    assert places() == placed

    press(page, "Choose team")
    press(dialog.get_by_role("article", name="Tank"), "Bench")
    press(dialog.get_by_role("article", name="Witch"), "Enlist")
    press(dialog, "Take this team")
    expect(dialog).to_have_count(0)
    del placed["Tank"]
    assert places() == placed | {"Witch": places()["Witch"]}


def test_a_practice_fight_has_no_run_around_it(site, page):
    match, invites = site.open("climb", options={"practice": 5})
    client = join_with_client(page, site, match, invites["player"])
    bar = page.locator(".climb-bar")
    expect(bar).to_contain_text("Practice fight")
    expect(bar).to_contain_text("seize the throne")
    expect(bar.get_by_role("button")).to_have_text(["Save"])
    perform(page, {"do": "end_turn"})
    assert client.view()["position"]["battle"]["turn"] == 2


def test_a_watcher_follows_and_can_change_nothing(site, page):
    [player] = site.seated("climb", watchers=True).values()
    page.goto(f"{site.url}/#watch/{player.match}")
    bar = page.locator(".climb-bar")
    expect(bar).to_contain_text("4 monsters.")
    expect(bar.get_by_role("button")).to_have_count(0)
    player.act({"do": "start"})
    expect(bar).to_contain_text("4 monsters left.")
