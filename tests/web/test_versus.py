"""Versus in the page: the team picker, and a match between two browsers."""

import pytest
from playwright.sync_api import expect

from tests.server.stage import eventually
from tests.web.accessibility import assert_accessible
from tests.web.battle_page import expect_in_reach, perform, select, settle, use_tool
from tests.web.controls import PHONE, SIZES, expect_no_sideways_scrolling, expect_value, named, press
from tests.web.navigation import choose_from_menu, join_with_client, lobby

FLYER = "Dragon Knight"
MIDDLE = [16, 16]


def enlist(page, hero, ascension):
    press(page, hero)
    page.get_by_role("article", name=ascension).get_by_role("button").click()


def line_up(page):
    return page.get_by_role("list", name="Line-up").locator("b")


def distance(one, other):
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def hunt(page, client):
    """One turn, in which the flyer makes for an enemy or the middle. Gives the id of any unit it attacked."""
    units = client.view()["position"]["battle"]["units"].values()
    [flyer] = (unit for unit in units if (unit["side"], unit["name"]) == (client.seat, FLYER))
    enemies = {unit["id"]: unit["tile"] for unit in units if unit["side"] != client.seat}

    def options(do):
        return [each for each in client.actions() if (each["do"], each.get("unit")) == (do, flyer["id"])]

    goal = next(iter(enemies.values()), MIDDLE)
    perform(page, min(options("move"), key=lambda move: distance(move["to"], goal)))
    for attack in options("use_skill"):
        if attack["skill"] == flyer["skills"][0] and attack["picks"][0] in enemies:
            perform(page, attack)
            return attack["picks"][0]
    perform(page, {"do": "end_turn"})
    return None


def test_two_browsers_play_from_the_picker_to_a_result(site, page, new_page):
    match, invites = site.open("versus", options={"clock": "off"}, watchers=True)
    pages = {"blue": page, "red": new_page()}
    clients = {seat: join_with_client(pages[seat], site, match, invites[seat], seat) for seat in pages}
    blue, red = pages["blue"], pages["red"]

    enlist(red, FLYER, "Frost Wyrm")
    press(blue, "Suggest a team")
    expect(line_up(blue)).to_have_count(8)
    press(blue, "Ready")
    expect(blue.get_by_role("heading", name="Waiting for the other side")).to_be_visible()

    # Red's draft outlives the news that Blue has chosen.
    wanted = [("Tank", "Guardian"), ("Mage", "Cryomancer"), ("Healer", "Saint"), ("Ranger", "Sniper")]
    wanted += [("Assassin", "Viper"), ("Witch", "Hex Queen"), ("Knight", "Templar")]
    for hero, ascension in wanted:
        expect(named(red, "Ready")).to_be_disabled()
        enlist(red, hero, ascension)
    press(red, f"{FLYER}, Frost Wyrm")
    press(red, f"Move the {FLYER} later")
    wanted.insert(1, (FLYER, "Frost Wyrm"))
    press(red, "Ready")
    teams = eventually(lambda: (seen := clients["red"].view()["position"])["battle"] and seen["teams"])
    assert [(each["hero"], each["ascension"]) for each in teams["red"]] == wanted

    assert hunt(blue, clients["blue"]) is None
    expect(blue.locator(".battle-prompt")).to_have_text("red is moving…")
    red.reload()
    for seat in ("red", "blue") * 6:
        if target := hunt(pages[seat], clients[seat]):
            break
    facts = [fact for line in clients[seat].log() for fact in line.get("facts", [])]
    assert any(fact["fact"] in ("hit", "missed") and fact["unit"] == target for fact in facts)

    choose_from_menu(red, "Concede")
    press(red.get_by_role("dialog"), "Concede")
    assert eventually(lambda: clients["blue"].view()["result"])["winner"] == "blue"
    for each in blue, red:
        expect(each.locator(".battle-map [data-unit='1']")).to_be_attached()
        expect(each.locator(".battle-map [data-unit='16']")).to_be_attached()


def test_a_watcher_is_two_rounds_behind_and_told_so(site, new_page):
    blue, red = site.seated("versus", options={"clock": 600}, watchers=True).values()
    blue.act()
    page = new_page(fake_clock=True)
    page.goto(f"{site.url}/#watch/{blue.match}")
    notice = page.get_by_text("You are watching two rounds behind.")
    expect(notice).to_be_visible()
    expect(page.get_by_text("The board appears when round 3 begins.")).to_be_visible()
    expect(line_up(page)).to_have_count(0)
    red.act()
    for seat in blue, red, blue, red:
        seat.act({"do": "end_turn"})
    for unit in 1, 16:
        expect(page.locator(f".battle-map [data-unit='{unit}']")).to_be_attached()
    page.clock.run_for(3000)
    expect(page.get_by_role("timer")).to_have_text(["10:00", "10:00"])
    red.act({"do": "concede"})
    expect(page.locator(".match-result h2")).to_have_text("blue wins")
    expect(notice).to_have_count(0)


@pytest.mark.usefixtures("double_clicks")
def test_the_picker_on_a_phone(site, page):
    match, invites = site.open("versus")
    page.set_viewport_size(PHONE)
    client = join_with_client(page, site, match, invites["blue"])
    other = site.join(match, invites["red"], "Bo")
    enlist(page, "Warrior", "Paladin")
    enlist(page, "Warrior", "Duelist")
    expect(page.get_by_role("list", name="Line-up").locator("small")).to_have_text(["Duelist"])
    page.reload()  # which loses nothing of the draft
    expect(page.get_by_role("list", name="Line-up").locator("small")).to_have_text(["Duelist"])
    expect(page.get_by_role("article", name="Berserker")).to_contain_text("Hits harder below half HP")
    press(page, "Dismiss the Duelist")
    expect(line_up(page)).to_have_count(0)

    press(page, "Suggest a team")
    expect(line_up(page)).to_have_count(8)
    press(page, "Knight")
    expect(named(page, "Enlist the Templar")).to_be_disabled()
    expect(page.get_by_text("The team is full. Dismiss a hero to enlist the Knight.")).to_be_visible()
    expect_no_sideways_scrolling(page)

    other.act()
    press(page, "Ready")
    expect(page.locator(".battle-map")).to_be_visible()
    assert client.view()["to_act"] == ["blue"]
    expect_no_sideways_scrolling(page)


def test_the_other_sides_choice_leaves_the_pickers_buttons_in_place(site, page):
    match, invites = site.open("versus", options={"clock": "off"})
    other = site.join(match, invites["red"], "Bo")
    join_with_client(page, site, match, invites["blue"])
    named(page, "Suggest a team").hover()
    page.mouse.down()
    other.act()
    expect(page.get_by_label("What just happened")).to_contain_text("Bo has chosen a team.")
    page.mouse.up()
    expect(line_up(page)).to_have_count(8)


def test_the_screens_before_the_battle_fit_and_describe_any_class(site, page):
    match, invites = site.open("versus", options={"clock": "off"})
    join_with_client(page, site, match, invites["blue"])
    site.join(match, invites["red"], "Bo")
    press(page, "Mage")
    expect(page.get_by_role("region", name="The open class")).to_contain_text(
        "FireballDeals fire magic damage"
    )
    press(page, "Suggest a team")
    expect(line_up(page)).to_have_count(8)
    assert_accessible(page)
    for size in SIZES:
        page.set_viewport_size(size)
        expect_in_reach(page, ".versus-classes button, .versus-picker footer button")

    press(page, "Ready")
    expect(page.get_by_role("heading", name="Bo is choosing…")).to_be_visible()
    for size in SIZES:
        page.set_viewport_size(size)
        expect_in_reach(page, ".versus-waiting button")
    assert_accessible(page)
    press(page, "Warrior, Berserker")
    expect(page.get_by_role("dialog")).to_contain_text("Blood Rage ultimate")


@pytest.fixture
def red_in_battle(site, page):
    """Red's page as Blue's first turn begins. Gives Blue's seat and Red's."""
    match, invites = site.open("versus", options={"clock": "off"})
    blue = site.join(match, invites["blue"], "Bo")
    red = join_with_client(page, site, match, invites["red"])
    blue.act()
    press(page, "Suggest a team")
    press(page, "Ready")
    page.wait_for_selector(".battle[aria-busy=false]")
    return blue, red


def test_the_other_sides_line_up_and_ones_own_skills_can_be_read_on_its_go(red_in_battle, page):
    _, red = red_in_battle
    lines = len(red.log())
    expect(page.locator(".battle-prompt")).to_have_text("Bo is moving…")
    select(page, 9)
    page.click('[data-skill="Rend"]')
    expect(page.get_by_role("dialog", name="Rend")).to_contain_text("Each hit gives Bleed for 3 turns.")
    page.keyboard.press("Escape")

    use_tool(page, "teams")
    theirs = page.get_by_role("dialog").get_by_role("group", name="Bo").get_by_role("button")
    team = red.view()["position"]["teams"]["blue"]
    expect(theirs).to_have_text([f"{each['hero']} {each['ascension']} Not in sight" for each in team])
    assert_accessible(page)
    theirs.first.click()
    expect(page.get_by_role("dialog", name="About the Warrior")).to_contain_text("Hits harder below half HP")
    assert len(red.log()) == lines


def test_the_map_has_the_room_and_the_orders_are_in_reach_at_every_size(red_in_battle, page):
    blue, _ = red_in_battle
    blue.act({"do": "end_turn"})
    page.wait_for_selector("[data-skill][data-shortcut]")
    assert_accessible(page)
    for size in SIZES:
        page.set_viewport_size(size)
        settle(page)
        controls = ".battle-prompt, .battle-skills button, .battle-actions button, [data-do=end_turn]"
        expect_in_reach(page, controls)
        if size["width"] > 1000:
            assert page.locator(".battle-map").bounding_box()["width"] >= 0.75 * size["width"]


def test_a_long_name_with_markup_is_text_and_covers_nothing(site, page):
    name = "<img src=x>".ljust(64, "M")
    match, invites = site.open("versus", options={"clock": "off"})
    blue = site.join(match, invites["blue"], name)
    join_with_client(page, site, match, invites["red"])
    blue.act()
    press(page, "Suggest a team")
    press(page, "Ready")
    prompt = page.locator(".battle-prompt")
    expect(prompt).to_have_text(f"{name} is moving…")
    for size in SIZES:
        page.set_viewport_size(size)
        expect_value(lambda: prompt.evaluate("it => it.scrollWidth <= it.clientWidth"), True, size)


def test_an_enemy_that_was_seen_to_fall_is_listed_so_after_a_reload_too(red_in_battle, page):
    """Blue's flyer goes alone into Red's ranks."""
    blue, red = red_in_battle
    flyer = 8

    def own_units(seat):
        units = seat.view()["position"]["battle"]["units"].values()
        return {unit["id"]: unit for unit in units if unit["side"] == seat.seat}

    for _ in range(30):
        if flyer not in own_units(blue):
            break
        goal = own_units(red)[12]["tile"]
        walks = [each for each in blue.actions() if (each["do"], each.get("unit")) == ("move", flyer)]
        if walks:
            blue.act(min(walks, key=lambda walk: distance(walk["to"], goal)))
        blue.act({"do": "end_turn"})
        for unit in own_units(red):
            tap = {"ask": "tap", "unit": unit, "target": flyer}
            if plan := red.post("ask", question=tap).json().get("plan"):
                if plan["move"]:
                    perform(page, {"do": "move", "unit": unit, "to": plan["move"]})
                perform(page, {"do": "use_skill", "unit": unit, "skill": plan["skill"], "picks": [flyer]})
        perform(page, {"do": "end_turn"})
        eventually(lambda: blue.view()["to_act"] == ["blue"])

    for _ in range(2):
        use_tool(page, "teams")
        theirs = page.get_by_role("dialog").get_by_role("group", name="Bo").locator("button > .dim")
        expect(theirs).to_have_text(["Not in sight"] * 7 + ["Seen to fall"])
        page.reload()


def test_the_summary_counts_turns_and_survivors(red_in_battle, page, site):
    blue, red = red_in_battle
    blue.act({"do": "end_turn"})
    perform(page, {"do": "end_turn"})
    blue.act({"do": "concede"})
    summary = page.locator(".match-result")
    expect(summary.locator("dt")).to_have_text(["Turns", "Their heroes standing", "Your heroes standing"])
    expect(summary.locator("dd")).to_have_text(["2", "8 of 8", "8 of 8"])
    lobby(page, site, "versus")
    expect(page.locator(f"a[href*='{red.match}']")).to_contain_text("turn 2")
