"""Playing a battle's actions in the page, by clicks alone."""

from tests.domain.battle.stage import fight, goblin, warrior
from tests.server.stage import PATIENCE
from tests.web.controls import expect_value

ACTIONS = (
    *("move", "use_skill", "use_ability", "defend", "potion", "wait", "undo", "end_turn", "decide"),
    *("equip", "unequip", "drop", "switch_set", "bring", "place"),
)
LANE = "W . . g . . . . . . . ."

# Playwright's own waits back off to half a second, which would be most of a game's time.
_SETTLED = """async (patience) => {
    const giveUp = performance.now() + patience;
    while (document.querySelector(".battle[aria-busy=true]")) {
        if (performance.now() > giveUp) throw new Error("The field stayed busy.");
        await new Promise((done) => setTimeout(done, 10));
    }
}"""
_SPOT = """(map, [x, y]) => {
    const side = Number(map.dataset.tileSize), box = map.getBoundingClientRect();
    const spot = new DOMPoint((x + 0.5) * side, (y + 0.5) * side).matrixTransform(map.getScreenCTM());
    const [left, top] = [spot.x - box.left, spot.y - box.top];
    const isCovered = document.elementFromPoint(spot.x, spot.y)?.matches(".battle-minimap");
    const isInside = Math.min(left, top, box.width - left, box.height - top) > 4;
    return isInside && !isCovered ? { x: left, y: top } : null;
}"""
_OUT_OF_REACH = """(all) => all.filter((each) => {
    const { left, top, right, bottom, width, height } = each.getBoundingClientRect();
    const corners = [[left + 5, top + 5], [right - 5, bottom - 5]];
    const isShown = corners.every(([x, y]) => each.contains(document.elementFromPoint(x, y)));
    return !isShown || (each.matches("button") && Math.min(width, height) < 43.5);
}).map((each) => each.textContent)"""


def sturdy_pair():
    return fight(LANE, W=warrior(atk=24, defense=4), g=goblin(atk=14, defense=4, hp=500, max_hp=500))


def played(seat):
    return [line["action"] for line in seat.log() if line.get("action")]


def battle_of(seat):
    return seat.view()["position"]["battle"]


def expect_in_reach(page, selector):
    """Each can be seen whole without scrolling, and each button is large enough for a finger."""
    page.locator(selector).first.wait_for(state="attached")
    expect_value(lambda: page.locator(selector).evaluate_all(_OUT_OF_REACH), [], page.viewport_size)


def settle(page):
    """Waits until the field has had its answers and shown them, or has left the page."""
    page.evaluate(_SETTLED, PATIENCE * 1000)


def press(page, selector):
    page.locator(selector).first.click()
    settle(page)


def use_tool(page, name):
    """On a phone, the map's tools must first be unfolded."""
    page.wait_for_selector(".battle[aria-busy=false]")
    if page.locator(f"[data-do={name}]").is_hidden():
        press(page, ".battle-more")
    press(page, f"[data-do={name}]")


def end_turn(page):
    """Agrees to leave heroes idle, if asked. It doesn't wait for the other side's moves."""
    page.click(".battle [data-do=end_turn]")
    question = page.locator("dialog[aria-label='End the turn?']")
    if question.count():
        question.get_by_role("button", name="End it anyway").click()
        question.wait_for(state="detached")


def spot(page, tile):
    """Where a tile's middle is within the map, which is zoomed out if need be."""
    field = page.locator(".battle-map")
    if found := field.evaluate(_SPOT, tile):
        return found
    use_tool(page, "fit")
    return field.evaluate(_SPOT, tile)


def click_tile(page, tile):
    page.locator(".battle-map").click(position=spot(page, list(tile)))
    settle(page)


def tile_of(page, unit):
    return [
        int(each) for each in page.get_attribute(f".battle-map [data-unit='{unit}']", "data-tile").split(",")
    ]


def click_unit(page, unit):
    click_tile(page, tile_of(page, unit))


def select(page, unit):
    page.wait_for_selector(".battle[aria-busy=false]")
    press(page, f"[data-hero='{unit}']")


def perform(page, action):
    """Any of ACTIONS. It returns once the field shows what followed."""
    page.wait_for_selector(".battle[data-playable=true][aria-busy=false]")
    do = action["do"]
    if "unit" in action:
        select(page, action["unit"])
    if do == "move" and list(action["to"]) == tile_of(page, action["unit"]):
        press(page, "[data-do=wait]")  # the page has no walk of no steps, which gains nothing
    elif do in ("move", "place"):
        click_tile(page, action["to"])
    elif do in ("use_skill", "use_ability"):
        _use(page, action)
    elif do == "decide":
        drop = f'[data-drop="{action["drop"]}"]' if action.get("drop") else ""
        press(page, f'[data-choice="{action["choice"]}"]{drop}')
    elif do == "end_turn":
        end_turn(page)
        settle(page)
    elif do == "bring":
        _bring(page, action)
    elif do in ("equip", "unequip", "drop", "switch_set"):
        _change_gear(page, action)
    else:
        press(page, f".battle [data-do={do}]")


def _use(page, action):
    press(page, f'[data-skill="{action["skill"]}"]' if "skill" in action else "[data-ability]")
    if action.get("set") and page.locator("[data-with-set]").count():
        press(page, f"[data-with-set='{action['set']}']")
    for pick in action.get("picks", []):
        (click_unit if isinstance(pick, int) else click_tile)(page, pick)
    press(page, "[data-do=confirm]")


def _bring(page, action):
    press(page, "[data-do=library]")
    while (brought := page.locator("[data-known][aria-pressed=true]")).count():
        brought.first.click()
    for name in action["skills"]:
        page.click(f'[data-known="{name}"]')
    if action.get("ultimate"):
        page.click(f'[data-ultimate="{action["ultimate"]}"]')
    press(page, "[data-do=bring]")


def _change_gear(page, action):
    if "unit" not in action:
        press(page, "[data-hero]")
    press(page, "[data-do=gear]")
    keys = "".join(f"[data-{key}='{action[key]}']" for key in ("do", "item", "slot", "set") if key in action)
    press(page, f"dialog {keys}")
    if action["do"] == "drop":
        press(page, "dialog [data-do=drop_for_good]")
    page.get_by_role("dialog").get_by_role("button", name="Close").click()
