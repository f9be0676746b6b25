"""The forecast's totals on the page."""

from playwright.sync_api import expect

from tests.domain.battle.plain_units import brute, striker
from tests.domain.battle.stage import fight
from tests.web.battle_page import click_unit
from tests.web.test_battle import open_battle  # noqa: F401

TO = "\N{EN DASH}"


def test_the_forecast_shows_each_part_and_who_may_fall(open_battle):  # noqa: F811
    attacker = striker(hp=100, skills=[], ultimate=None, statuses={"beast_mode": 2})
    page, _ = open_battle(fight("A X . .", A=attacker, X=brute(hp=130)))
    click_unit(page, 2)
    forecast = page.get_by_role("region", name="Forecast")
    expect(forecast.locator(".battle-counter")).to_contain_text("Counterattack, on some rolls")
    target, own = (forecast.locator(f"[data-loses='{unit}']") for unit in (2, 1))
    # Beast Mode adds a quarter of the hit, or as much as is left.
    expect(target.locator("span")).to_have_text(
        [f"Crowned Slime loses 113{TO}130 HP", "May kill", f"hits 90{TO}110", f"beast mode 20{TO}26"]
    )
    expect(own.locator("span")).to_have_text(
        [f"Warrior loses 0{TO}100 HP", "You may fall", f"counter 0{TO}100"]
    )
