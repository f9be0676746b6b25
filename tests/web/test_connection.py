"""A lost connection and a reload, while a clock runs. The page's time is moved on by hand."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.server.stage import OPERATOR, eventually
from tests.web.battle_hands import select, settle
from tests.web.mustering import sit_with_a_twin
from tests.web.seating import concede
from tests.web.tabs import forgive_lost_connections


@pytest.fixture
def page(new_page):
    page = new_page()
    page.clock.install()
    return page


def timed_battle(page, site, seat="blue"):
    """Versus with ten minutes a side, in which Blue begins. Gives the other seat."""
    match, invites = site.open("versus", options={"clock": 600})
    rival = site.join(match, invites["red" if seat == "blue" else "blue"], "Bea")
    sit_with_a_twin(page, site, match, invites[seat])
    rival.act()
    page.get_by_role("button", name="Suggest a team").click()
    page.get_by_role("button", name="Ready").click()
    page.wait_for_selector(".battle[aria-busy=false]")
    return rival


def deeds(site, match, seat):
    """The seat's lines of the full log, after its choice of team."""
    log = site.get(f"/api/matches/{match}/full-log", OPERATOR).content.splitlines()
    return [line for line in map(json.loads, log) if line.get("action") and line["seat"] == seat][1:]


def test_with_no_network_the_clock_runs_on_and_clicks_are_refused_aloud(site, page):
    rival = timed_battle(page, site)
    page.context.set_offline(True)
    expect(page.locator(".table-away")).to_contain_text("The clock is still running")
    page.clock.fast_forward(120_000)
    expect(page.get_by_role("timer").first).to_have_text(re.compile(r"^[78]:\d\d$"))
    for control in "[data-hero='3']", "[data-do=wait]":
        page.click(control)
        expect(page.locator(".refusal")).to_contain_text("no connection, so that did nothing")

    page.context.set_offline(False)
    expect(page.locator(".table-away")).to_have_count(0)
    settle(page)
    assert deeds(site, rival.match, "blue") == []
    forgive_lost_connections(page)


def test_a_lost_server_is_tried_about_once_a_second(site, page):
    timed_battle(page, site)
    page.evaluate("() => { window.tries = 0; window.fetch = async () => { tries++; throw new Error(); }; }")
    page.context.set_offline(True)
    expect(page.locator(".table-away")).to_be_visible()
    tries = page.evaluate_handle("({ before: tries, at: performance.now() })")
    page.clock.run_for(20_000)
    assert (
        0.8 <= tries.evaluate("({ before, at }) => 1000 * (tries - before) / (performance.now() - at)") <= 1.4
    )
    forgive_lost_connections(page)


def test_clicks_into_a_silent_connection_go_to_no_other_hero(site, page):
    held, link = [], {"is_silent": False}

    def route(socket):
        link["server"] = server = socket.connect_to_server()
        socket.on_message(lambda text: held.append(text) if link["is_silent"] else server.send(text))
        server.on_message(lambda text: link["is_silent"] or socket.send(text))

    page.route_web_socket("**/live", route)
    rival = timed_battle(page, site)
    select(page, 1)
    link["is_silent"] = True
    page.click("[data-hero='3']")
    page.click("[data-do=wait]")  # which is still the first hero's
    page.clock.fast_forward(3000)
    expect(page.locator(".table-away")).to_contain_text("not answering")

    link["is_silent"] = False
    for text in held:
        link["server"].send(text)
    expect(page.locator(".refusal")).to_contain_text("did nothing")
    expect(page.locator(".table-away")).to_have_count(0)
    settle(page)
    assert deeds(site, rival.match, "blue") == []


def test_a_proof_counts_the_time_before_a_reload(site, page):
    rival = timed_battle(page, site)
    page.clock.fast_forward(5000)
    page.reload()
    page.click("[data-do=wait]")
    [deed] = eventually(lambda: deeds(site, rival.match, "blue"))
    assert deed["proof"]["took"] >= 5000


@pytest.mark.parametrize("is_recorded", [True, False], ids=["kept", "as the release left its storage"])
def test_a_proof_counts_from_a_go_that_came_while_the_page_was_closed(site, page, is_recorded):
    rival = timed_battle(page, site, "red")
    table = page.url
    if not is_recorded:
        page.evaluate("localStorage.clear()")
    page.goto(f"{site.url}/healthz")
    rival.act({"do": "end_turn"})
    page.clock.fast_forward(600_000)  # none of which the referee counts
    since, now = rival.view()["clock"]["since"], int(rival.get("log").headers["Tactics-Ms"])
    page.goto(table)
    concede(page)
    [deed] = deeds(site, rival.match, "red")
    assert now - since <= deed["proof"]["took"] < 600_000
