"""A lost connection and a reload, while a clock runs. The page's time is moved on by hand."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.server.stage import OPERATOR
from tests.web.battle_page import perform, select, settle
from tests.web.navigation import concede, join_with_client
from tests.web.tabs import SLOWDOWN, ignore_connection_errors

RUN_DOWN = re.compile(r"^\d:[0-5]\d$")
"""A clock that shows less than ten minutes."""


@pytest.fixture
def page(new_page):
    yield (page := new_page(fake_clock=True))
    page.close()
    ignore_connection_errors(page)


def timed_battle(page, site, seat="blue"):
    """Versus with ten minutes a side, in which Blue begins. Gives the other seat."""
    match, invites = site.open("versus", options={"clock": 600})
    opponent = site.join(match, invites["red" if seat == "blue" else "blue"], "Bea")
    join_with_client(page, site, match, invites[seat])
    opponent.act()
    page.get_by_role("button", name="Suggest a team").click()
    page.get_by_role("button", name="Ready").click()
    page.wait_for_selector(".battle[aria-busy=false]")
    return opponent


def actions_of(site, match, seat):
    """The seat's lines of the full log, after its choice of team."""
    log = site.get(f"/api/matches/{match}/full-log", OPERATOR).content.splitlines()
    return [line for line in map(json.loads, log) if line.get("action") and line["seat"] == seat][1:]


def test_with_no_network_the_clock_runs_on_and_clicks_are_refused_with_a_message(site, page):
    opponent = timed_battle(page, site)
    page.context.set_offline(True)
    expect(page.locator(".match-away")).to_contain_text("The clock is still running")
    page.clock.fast_forward(120_000)
    expect(page.get_by_role("timer").first).to_have_text(re.compile(r"^[0-8]:\d\d$"))
    for control in "[data-hero='3']", "[data-do=wait]":
        page.click(control)
        expect(page.locator(".refusal")).to_contain_text("no connection, so that did nothing")

    page.context.set_offline(False)
    expect(page.locator(".match-away")).to_have_count(0)
    settle(page)
    assert actions_of(site, opponent.match, "blue") == []


def test_a_lost_server_is_tried_about_once_a_second(site, page):
    timed_battle(page, site)
    page.evaluate("() => { window.tries = 0; window.fetch = async () => { tries++; throw new Error(); }; }")
    page.context.set_offline(True)
    expect(page.locator(".match-away")).to_be_visible()
    tries = page.evaluate_handle("({ before: tries, at: performance.now() })")
    page.clock.run_for(20_000)
    assert (
        0.8 <= tries.evaluate("({ before, at }) => 1000 * (tries - before) / (performance.now() - at)") <= 1.4
    )


def test_clicks_into_a_silent_connection_go_to_no_other_hero(site, page):
    held, proxy = [], {"is_silent": False}

    def route(socket):
        proxy["server"] = server = socket.connect_to_server()
        socket.on_message(lambda text: held.append(text) if proxy["is_silent"] else server.send(text))
        server.on_message(lambda text: proxy["is_silent"] or socket.send(text))

    page.route_web_socket("**/live", route)
    opponent = timed_battle(page, site)
    select(page, 1)
    proxy["is_silent"] = True
    page.click("[data-hero='3']")
    page.click("[data-do=wait]")  # which is still the first hero's
    page.clock.fast_forward(3000 * SLOWDOWN)
    expect(page.locator(".match-away")).to_contain_text("not answering")

    proxy["is_silent"] = False
    for text in held:
        proxy["server"].send(text)
    expect(page.locator(".refusal")).to_contain_text("did nothing")
    expect(page.locator(".match-away")).to_have_count(0)
    settle(page)
    assert actions_of(site, opponent.match, "blue") == []


def test_a_proof_counts_the_time_before_a_reload(site, page):
    opponent = timed_battle(page, site)
    page.clock.fast_forward(5000)
    page.reload()
    perform(page, {"do": "wait"})
    [action] = actions_of(site, opponent.match, "blue")
    assert action["proof"]["took"] >= 5000


@pytest.mark.parametrize("is_recorded", [True, False], ids=["kept", "as the release left its storage"])
def test_a_proof_counts_from_a_turn_that_began_while_the_page_was_closed(site, page, is_recorded):
    opponent = timed_battle(page, site, "red")
    url = page.url
    if not is_recorded:
        page.evaluate("localStorage.clear()")
    page.goto(f"{site.url}/healthz")
    opponent.act({"do": "end_turn"})
    page.clock.fast_forward(600_000)  # none of which the referee counts
    since, now = opponent.view()["clock"]["since"], int(opponent.get("log").headers["Tactics-Ms"])
    page.goto(url)
    concede(page)
    [action] = actions_of(site, opponent.match, "red")
    assert now - since <= action["proof"]["took"] < 600_000


def test_a_clock_stays_where_it_stood_when_the_opponent_concedes(site, page):
    opponent = timed_battle(page, site)
    own = page.get_by_role("timer").first
    expect(own).to_have_text(RUN_DOWN)
    opponent.act({"do": "concede"})
    expect(page.locator(".match-result")).to_be_visible()
    assert opponent.view()["clock"]["left"]["blue"] == 600_000
    expect(own).to_have_text(RUN_DOWN)
