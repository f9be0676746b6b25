"""The battle's map: figures, biomes, the camera and the minimap."""

import re
import tomllib
from importlib.resources import files

import pytest
from playwright.sync_api import expect

from tests.domain.battle.stage import fight, goblin, hero, monster, warrior
from tests.web.accessibility import assert_accessible
from tests.web.battle_page import click_unit, spot, use_tool
from tests.web.controls import expect_value
from tests.web.navigation import lobby

DRAW_FIELD = """async (scene) => {
    const { loadStyles } = await import("web/shared/games.js");
    const { gameNamed } = await import("web/client/catalog.js");
    await loadStyles((await gameNamed("climb")).styles);
    const { createBattlefield } = await import("web/games/battle/battlefield.js");
    const host = { seat: scene.battle.go, live: false, nameOf: String, ask: async () => window.guide };
    window.field = createBattlefield(host);
    document.body.replaceChildren(field.element);
    document.body.style.height = "100dvh";
    await field.show({ ...scene, facts: [], playable: false });
}"""
NEXT_FRAME = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def table(name):
    return tomllib.loads((files("tactics.data") / f"crusader/{name}.toml").read_text())


def wide_field(**places):
    """Thirty tiles each way, with the warrior W and the goblin g where they are put."""
    letters = {tile: letter for letter, tile in places.items()}
    drawing = "\n".join(" ".join(letters.get((x, y), ".") for x in range(30)) for y in range(30))
    return fight(drawing, W=warrior(), g=goblin()).battle


@pytest.fixture
def show(site, new_page):
    """Draws a view's battle in a tab of its own, as the viewer would."""

    def draw(battle, **options):
        page = lobby(new_page(**options), site, "climb")
        page.evaluate(DRAW_FIELD, {"battle": battle})
        page.evaluate(NEXT_FRAME)
        return page

    return draw


def view(page):
    """The left, top, width and height of what the map shows, in tiles."""
    side = int(page.get_attribute(".battle-map", "data-tile-size"))
    return [float(each) / side for each in page.get_attribute(".battle-map", "viewBox").split()]


def centre(page):
    left, top, width, height = view(page)
    return left + width / 2, top + height / 2


def tile_pixels(page):
    return page.evaluate("document.querySelector('.battle-map').clientWidth") / view(page)[2]


def figures(page, names):
    """For each name: whose figure it gets, the figure's paths, and any letter on it."""
    return page.evaluate(
        """async (names) => {
            const { emblem } = await import("web/games/battle/emblems.js");
            return names.map((name) => emblem(name).firstChild).map((figure) => [
                figure.dataset.figure,
                [...figure.querySelectorAll("path")].map((path) => path.getAttribute("d")).join(),
                figure.textContent,
            ]);
        }""",
        names,
    )


def test_every_class_and_monster_has_a_figure_of_its_own(site, page):
    monsters = [each["name"] for key in ("kinds", "elites", "bosses") for each in table("monsters")[key]]
    names = table("rules")["roster"] + monsters
    owners, drawings, _ = zip(*figures(lobby(page, site, "climb"), names), strict=True)
    assert list(owners) == names
    assert len(set(drawings)) == len(names)


def test_an_added_name_is_drawn_as_its_kin_or_a_stranger_with_its_initial(site, page):
    names = ["Wolf", "Snow Wolf", "Monk", "Bard"]
    wolf, snow_wolf, monk, bard = figures(lobby(page, site, "climb"), names)
    assert snow_wolf == ["", wolf[1], "S"]
    assert (monk[2], bard[2]) == ("M", "B")
    assert monk[1] == bard[1] != wolf[1]


def test_every_biome_draws_each_terrain_in_its_own_way(site, page):
    biomes, letters = table("terrain")["biomes"], list(table("rules")["grounds"])
    *shipped, added = lobby(page, site, "climb").evaluate(
        """async ([biomes, letters]) => {
            const { swatch } = await import("web/games/battle/map/terrain.js");
            return biomes.map((biome) => letters.map((letter) => swatch(letter, biome).innerHTML));
        }""",
        [[*biomes, "constructor"], letters],
    )
    assert len({tile for biome in shipped for tile in biome}) == len(biomes) * len(letters)
    assert added == shipped[biomes.index("Grasslands")]


def test_the_legend_names_the_ground_as_it_is_drawn_and_says_whose_a_trap_is(site, new_page):
    battle = fight("W f . g", W=warrior(), g=goblin()).battle
    battle["traps"] = [{"side": battle["go"], "tile": [1, 0]}]
    page = lobby(new_page(), site, "climb")
    [player] = site.seated("climb").values()
    guide = player.post("ask", question={"ask": "guide"}).json()
    page.evaluate("(guide) => { window.guide = guide; }", guide)
    page.evaluate(DRAW_FIELD, {"battle": battle, "biome": "Crypt"})
    page.locator(".battle-map").hover(position=spot(page, [1, 0]))
    legend = re.compile(r"^Graves \(1,0\)\. Your trap\. Costs 2 Move\..* Counts as forest\.$")
    expect(page.locator(".battle-legend")).to_have_text(legend)


def test_a_unit_shows_its_hp_side_rank_and_statuses(show):
    battle = fight("W M g B", W=warrior(hp=17), M=hero("Mage"), g=goblin(), B=monster("Lich King")).battle
    status = {"count": 1, "numbers": {}, "source": None, "charges": 0}
    units = battle["units"]
    units["1"] |= {"statuses": {"burn": status}, "finished": True}
    units["2"] |= {"ascension": "Cryomancer", "element": "ice"}
    units["3"] |= {"statuses": dict.fromkeys(["bleed", "poison", "slow", "stun"], status)}
    units["4"] |= {"hp": 12_345, "max_hp": 20_000}
    page = show(battle)
    fighter, mage, minion, boss = (page.locator(f".battle-map [data-unit='{each}']") for each in units)

    def signs(unit):
        return [
            each.get_attribute("data-sign")
            for each in unit.locator("[data-sign]:not(.battle-affinity)").all()
        ]

    expect(fighter.locator(".battle-hp")).to_have_text("17")
    expect(boss.locator(".battle-hp")).to_have_text("12k")
    bar, track = (
        float(fighter.locator(f".battle-{each}").get_attribute("width"))
        for each in ("health", "health-track")
    )
    assert bar / track == pytest.approx(17 / units["1"]["max_hp"])
    assert signs(fighter) == ["done", "fire"]
    assert signs(minion) == ["drop", "skull", "plus"]
    expect(minion.locator("[data-sign=plus]")).to_be_visible()
    expect(mage.locator(".battle-ascended [data-sign=ice]")).to_be_attached()
    expect(page.locator(".battle-map .battle-ascended")).to_have_count(1)
    expect(boss.locator(".battle-rank")).to_be_attached()
    assert len({each.locator(".battle-base").get_attribute("d") for each in (fighter, minion)}) == 2
    expect(page.locator(".battle-minimap")).to_be_hidden()


def test_highlighting_lights_the_units_that_are_on_the_map(show):
    page = show(wide_field(W=(15, 15), g=(17, 15)))
    page.evaluate("field.highlight([2, 99])")
    lit, field = page.locator(".battle-lit").bounding_box(), page.locator(".battle-map").bounding_box()
    assert lit["x"] + lit["width"] / 2 - field["x"] == pytest.approx(spot(page, [17, 15])["x"], abs=1)
    expect(page.locator(".battle-minimap-lit")).to_have_attribute("data-dot", "2")
    page.evaluate("field.highlight([])")
    expect(page.locator(".battle-lit, .battle-minimap-lit")).to_have_count(0)


def test_tiles_suit_a_finger_however_the_phone_is_held(show):
    page = show(wide_field(W=(2, 29), g=(15, 0)), has_touch=True, is_mobile=True)
    for width, height in (390, 720), (720, 390):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(NEXT_FRAME)
        expect_value(lambda: tile_pixels(page), pytest.approx(44))
        left, top, across, down = view(page)
        assert left <= 2 <= left + across - 1
        assert top <= 29 <= top + down - 1


def test_the_minimap_moves_the_camera_and_goes_when_the_map_fits(show):
    page = show(wide_field(W=(2, 29), g=(15, 0)), viewport={"width": 900, "height": 600})
    minimap = page.locator(".battle-minimap")
    expect(minimap.locator(".battle-blue")).to_have_count(1)
    expect(minimap.locator(".battle-red")).to_have_count(1)
    assert_accessible(page)

    box = minimap.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.down()
    assert centre(page) == pytest.approx((15, 15), abs=0.5)
    page.mouse.move(box["x"] + box["width"] * 2 / 3, box["y"] + box["height"] / 3)
    page.mouse.up()
    assert centre(page) == pytest.approx((20, 10), abs=0.5)
    frame = [minimap.locator("rect").get_attribute(each) for each in ("x", "y", "width", "height")]
    assert frame == page.get_attribute(".battle-map", "viewBox").split()

    use_tool(page, "fit")
    expect(minimap).to_be_hidden()


def test_the_minimap_leaves_a_corner_where_it_would_hide_a_unit(show):
    page = show(wide_field(W=(29, 0), g=(0, 29)), viewport={"width": 900, "height": 600})
    minimap, unit = (page.locator(each).bounding_box() for each in (".battle-minimap", "[data-unit='1']"))
    assert minimap["x"] + minimap["width"] < unit["x"]


def test_a_field_with_no_server_draws_from_the_view_alone(show):
    page = show(fight("W . . g", W=warrior(atk=24), g=goblin()).battle)
    click_unit(page, 1)
    expect(page.get_by_role("region", name="Warrior")).to_contain_text("ATK24")
    expect(page.locator(".battle-part p")).to_have_text(["Slash", "Rend", "Power Strike"])
    expect(page.locator(".battle button:visible")).to_have_text(
        ["Teams", "\N{MINUS SIGN}", "+", "Fit", "Back"]
    )


def test_the_camera_slides_to_a_unit_that_acts_out_of_view(show):
    battle = wide_field(W=(2, 29), g=(15, 0))
    page = show(battle, reduced_motion="no-preference")
    assert view(page)[1] > 1
    healed = {"fact": "healed", "unit": 2, "amount": 3}
    page.evaluate("(scene) => field.show(scene)", {"battle": battle, "facts": [healed], "playable": False})
    assert view(page)[1] <= 0
