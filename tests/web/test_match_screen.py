"""The screen around every board: secrets at one screen, lost connections, clocks and evidence."""

import json
import re

import pytest
from playwright.sync_api import expect

import tactics
from tests.server.stage import OPERATOR, Server, eventually
from tests.web import sigil_page
from tests.web.controls import PHONE, expect_no_sideways_scrolling, named, press
from tests.web.match_page import click_hero, duel, pick, told
from tests.web.navigation import choose_from_menu, concede, downloaded, join, lobby, match_id
from tests.web.tabs import borrowed, frozen_animations, ignore_connection_errors, open_tab

HOSTILE = "</script><img src=x onerror=alert(1)> [bold] =1+1 \u05d0"


def lines(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


@pytest.fixture(scope="module")
def _intercepted_tab(browser):
    page = open_tab(browser, [])

    def route(socket):
        server = socket.connect_to_server()

        def pass_on(text):
            if (message := page.change(json.loads(text))) is None:
                socket.close()
            else:
                socket.send(json.dumps(message))

        server.on_message(pass_on)

    page.route_web_socket("**/live", route)
    yield page
    page.context.close()


@pytest.fixture
def intercept(_intercepted_tab):
    """Puts `change` between the server and a page. It gives the message to pass on, or None to hang up."""

    def between(change):
        _intercepted_tab.change = change
        return _intercepted_tab

    with borrowed(_intercepted_tab):
        yield between


def test_at_one_screen_each_hand_waits_behind_the_hand_over_while_its_clock_ticks(site, page):
    lobby(page, site, "sigil")
    page.get_by_label("Your name").fill("Ada")
    page.get_by_label("A friend here").check()
    page.get_by_label("Your friend's name").fill("Bea")
    page.get_by_text("Options", exact=True).click()
    page.get_by_label("Clock").fill("600")
    page.evaluate("""() => new MutationObserver(() => {
        window.sawCards ||= document.querySelector(".sg-card") !== null;
    }).observe(document.body, { childList: true, subtree: true })""")
    with page.expect_response("**/join") as joining:
        press(page, "Play")
    for _ in range(10):  # a draft has no secrets, so it needs no hand-over
        page.locator('.sigil[aria-busy="false"] .sg-hero.sg-open').first.click()
    expect(page.locator(".lobby-card")).to_be_focused()
    page.keyboard.press("Enter")  # the last player's, which must show nothing
    assert page.evaluate("window.sawCards") is False

    route, token = f"/api/matches/{match_id(page)}/view", joining.value.json()["token"]
    [opener] = site.get(route, token).json()["to_act"]
    running, resting = (
        page.get_by_role("timer").nth(index) for index in ((0, 1) if opener == "a" else (1, 0))
    )
    expect(running).to_have_text(re.compile(r"^\d:\d\d$"))
    expect(running).not_to_have_text(running.inner_text())
    expect(resting).to_have_text("10:00")

    for seat in "ab" if opener == "a" else "ba":
        name = {"a": "Ada", "b": "Bea"}[seat]
        expect(page.get_by_role("heading", name=f"Pass the screen to {name}")).to_be_visible()
        expect(page.locator(".sigil, .story")).to_have_count(0)
        press(page, "Show my side")
        assert sigil_page.phase(page) == "activate"
        expect(page.locator(".match-player", has_text="you")).to_contain_text(name)
        expect(page.locator(".sg-card").first).to_be_visible()
        sigil_page.marked(page, "activate").first.click()
        sigil_page.press(page, "End turn")

    expect(named(page, "Show my side")).to_be_visible()
    page.reload()
    expect(named(page, "Show my side")).to_be_visible()
    expect(page.locator(".sigil, .story")).to_have_count(0)


def test_after_a_hand_over_the_bar_names_the_new_player_at_once(site, page):
    lobby(page, site, "sigil").get_by_label("A friend here").check()
    press(page, "Play")
    for _ in range(10):
        page.locator('.sigil[aria-busy="false"] .sg-hero.sg-open').first.click()
    for _ in range(2):
        press(page, "Show my side")
        assert sigil_page.phase(page) == "activate"
        sigil_page.marked(page, "activate").first.click()
        sigil_page.press(page, "End turn")
    expect(named(page, "Show my side")).to_be_visible()
    with frozen_animations(page):
        press(page, "Show my side")
        expect(named(page, "Skip")).to_be_visible()
        expect(page.locator(".match-status")).to_have_text("Your go")
        expect(page.locator(".match-player.to-act")).to_contain_text("you")
        press(page, "Skip")
        assert sigil_page.phase(page) == "activate"


def test_the_board_waits_for_the_names_and_so_is_drawn_once(site, new_page):
    page, held = new_page(), []
    match, invites = site.open("sigil")
    join(page, site, match, invites["a"])
    expect(page.locator(".match-name")).to_have_text(["Ada", "Empty seat"])
    page.route(f"**/api/matches/{match}", lambda route: held.append(route))
    site.join(match, invites["b"], "Bea")
    expect(page.locator(".match-status")).to_have_text("Your go")
    eventually(lambda: page.wait_for_timeout(1) or held)
    expect(page.locator(".sigil")).to_have_count(0)
    held[0].continue_()
    expect(page.locator(".sg-team h3")).to_have_text(["You", "Bea"])


def test_a_control_that_has_just_come_under_the_pointer_takes_no_press(site, page):
    opponent = duel(page, site)
    pick(page)
    opponent.act({"do": "pick", "hero": "Mage"})
    expect(page.locator("[data-picked]")).to_have_count(2)
    page.locator('[data-hero="Ranger"]').hover()
    before = page.evaluate("performance.now()")
    opponent.act({"do": "pick", "hero": "Druid"})
    assert sigil_page.phase(page) == "draft"

    page.evaluate("(time) => { window.nextPress = time; }", before + 200)
    page.mouse.down()
    page.mouse.up()
    assert sigil_page.phase(page) == "draft"
    assert opponent.view()["position"]["a"]["team"] == ["Knight"]
    page.mouse.down()
    page.mouse.up()
    expect(told(page, "picks the Ranger")).to_have_count(1)


@pytest.mark.parametrize(("game", "running"), [("sigil", 1), ("versus", 2)])
def test_the_setup_clock_is_stated_and_stays_in_sight_on_a_phone(site, page, game, running):
    match, invites = site.open(game, options={"clock": 900})
    own, other = invites.values()
    site.join(match, other, "Bea")
    page.set_viewport_size(PHONE)
    page.goto(f"{site.url}/#join/{match}/{own}")
    expect(page.locator("dl")).to_contain_text("180 seconds a side to choose a team")
    join(page, site, match, own)
    page.locator(".stage button:visible").last.evaluate("button => button.scrollIntoView()")
    expect(page.get_by_text("Setup clock")).to_be_in_viewport()
    expect(page.get_by_role("timer").filter(has_text=re.compile(r"^[0-2]:\d\d$"))).to_have_count(running)


def test_a_missed_setup_clock_is_no_draw(site, page):
    duel(page, site, options={"setup_clock": 1})
    expect(page.locator(".match-result h2")).to_have_text("Aborted")


def test_play_goes_on_through_a_restart_and_a_reload(new_page, tmp_path):
    server = Server(tmp_path, str(tmp_path / "matches.db"), warm=True).start()
    try:
        page = new_page()
        opponent = duel(page, server)
        assert sigil_page.phase(page) == "draft"
        server.kill()
        expect(page.locator(".match-away")).to_contain_text("Reconnecting")
        click_hero(page, "Druid")
        expect(page.locator(".refusal")).to_contain_text("no connection, so that did nothing")
        receipt = downloaded(page, "Download my receipt", tmp_path)  # which needs no server
        assert tactics.replay(receipt).verdict == "intact"

        server.start()
        expect(page.locator(".match-away")).to_have_count(0)
        pick(page)
        expect(told(page, "picks the Knight")).to_have_count(1)
        expect(told(page, "joins")).to_have_count(2)
        opponent.act({"do": "pick", "hero": "Mage"})
        expect(told(page, "picks the Mage")).to_have_count(1)

        page.reload()
        opponent.act({"do": "pick", "hero": "Druid"})
        pick(page, "Ranger")
        expect(told(page, "picks")).to_have_count(4)
        assert tactics.replay(downloaded(page, "Download my receipt", tmp_path)).verdict == "intact"
        page.close()
    finally:
        server.close()
    ignore_connection_errors(page)


@pytest.mark.parametrize("code", ["draining", "store_unavailable", None])
def test_an_action_whose_answer_is_lost_is_played_once(site, intercept, code):
    answers = []

    def lose_the_first_answer(message):
        if message["type"] == "accepted":
            answers.append(message)
            if len(answers) == 1:
                return code and {"type": "error", "request": message["request"], "code": code, "message": ""}
        return message

    page = intercept(lose_the_first_answer)
    opponent = duel(page, site)
    pick(page)
    eventually(lambda: page.wait_for_timeout(20) or len(answers) == 2)
    assert answers[0] == answers[1]
    assert [fact["fact"] for line in opponent.log() for fact in line.get("facts", [])].count("picked") == 1
    expect(page.locator(".match-away, .match-ended, .refusal")).to_have_count(0)


def test_a_void_token_ends_play_and_a_new_invite_resumes_it(site, page):
    match = duel(page, site).match
    assert sigil_page.phase(page) == "draft"
    again = site.post(f"/api/matches/{match}/reinvite", OPERATOR, seat="a", reason="A lost laptop").json()
    expect(page.locator(".match-ended")).to_contain_text("the token is void")
    expect(page.locator(".sg-hero.sg-open")).to_have_count(0)

    page.goto(f"{site.url}/#join/{match}/{again['invites']['a']}")
    press(page, "Join")
    pick(page)
    expect(told(page, "picks the Knight")).to_have_count(1)


@pytest.mark.parametrize(
    ("forgery", "complaint"),
    [
        (lambda line: {"facts": []}, "doesn't follow your receipt"),
        (lambda line: {"signature": line["signature"] | {"value": "0" * 128}}, "not signed by the referee"),
    ],
    ids=["content", "signature"],
)
def test_a_forged_line_is_rejected(site, intercept, forgery, complaint):
    page = intercept(lambda sent: sent | forgery(sent) if sent["type"] == "acted" else sent)
    duel(page, site)
    click_hero(page)
    expect(page.locator(".match-ended")).to_contain_text(complaint)
    expect(told(page, "picks")).to_have_count(0)


def test_a_seat_that_the_referee_gave_another_name_is_rejected(site, page):
    match, invites = site.open("sigil")

    def join_as_another(route):
        route.continue_(post_data=route.request.post_data_json | {"name": "Mallory"})

    lobby(page, site, "sigil")
    page.route(f"**/api/matches/{match}/join", join_as_another, times=1)
    page.goto(f"{site.url}/#join/{match}/{invites['a']}")
    named(page, "Join").wait_for()
    page.get_by_label("Your name").fill("Ada")
    press(page, "Join")
    expect(page.locator("body")).to_contain_text("seated you under another name")


def test_forged_terms_are_not_offered(site, page):
    match, invites = site.open("sigil", watchers=True)
    forged = site.get(f"/api/matches/{match}").json() | {"watchers": False}
    lobby(page, site, "sigil")
    page.route(f"**/api/matches/{match}", lambda route: route.fulfill(json=forged), times=1)
    page.goto(f"{site.url}/#join/{match}/{invites['a']}")
    expect(page.get_by_role("alert")).to_contain_text("not signed by the referee")


@pytest.mark.parametrize("signs", [True, False], ids=["with Ed25519", "without"])
def test_an_audit_upholds_the_downloaded_evidence(site, page, new_page, cli, tmp_path, signs):
    if not signs:
        page = new_page()
        page.add_init_script("delete Crypto.prototype.subtle")  # as over plain HTTP
    match = duel(page, site).match
    pick(page)
    site.post(f"/api/matches/{match}/reinvite", OPERATOR, seat="b", reason='Ünïcode 🦊 "\\\n\x7f')
    expect(told(page, "🦊")).to_have_count(1)
    concede(page)
    choose_from_menu(page, "Terms")
    log, *evidence = (
        downloaded(page, f"Download {what}", tmp_path) for what in ("the full log", "my receipt")
    )

    (key := tmp_path / "referee.pub").write_text(site.get("/api/keys").json()["current"])
    ruling = cli("audit", log, *evidence, "--key", key, "--json").json
    assert ruling["verdict"] == "upheld"
    assert "The signed terms are those of the log." in json.dumps(ruling)
    assert f"All {len(lines(evidence[0])) - 1} lines are exactly what a should have been told" in json.dumps(
        ruling
    )
    joined, *acted = (line for line in lines(log) if line.get("seat") == "a")
    assert len(joined["nonce"]) == 64
    assert [(line["action"]["do"], bool(line.get("proof"))) for line in acted] == [
        ("pick", signs),
        ("concede", signs),
    ]


def test_a_hostile_name_stays_text_and_can_be_left_out_of_a_report(site, page, tmp_path):
    page.set_viewport_size(PHONE)
    duel(page, site, HOSTILE)
    expect(page.locator(".match-name")).to_have_text(["Ada", HOSTILE])
    pick(page)
    expect(page.locator(".match-status")).to_have_text(f"Waiting for {HOSTILE}")
    expect_no_sideways_scrolling(page)

    choose_from_menu(page, "Concede")
    press(page, "Cancel")
    concede(page)
    choose_from_menu(page, "Report a bug")
    assert "onerror" in downloaded(page, "Download the report", tmp_path).read_text("utf-8")
    page.get_by_label("Leave out the players' names").check()
    cover, *log = lines(downloaded(page, "Download the report", tmp_path))
    assert (cover["as"], log[-1]["result"]["reason"]) == ("a", "conceded")
    assert "onerror" not in json.dumps(log)

    lobby(page, site, "sigil")
    expect(page.locator(".lobby-matches")).to_contain_text(HOSTILE)
    expect(page.locator('img[src="x"]')).to_have_count(0)
    expect_no_sideways_scrolling(page)


def test_the_receipt_keeps_a_refusal_through_a_reload_and_needs_no_server(new_page, tmp_path, cli):
    server = Server(tmp_path, str(tmp_path / "matches.db"), warm=True).start()
    try:
        page = new_page()

        def change_the_pick(socket):
            upstream = socket.connect_to_server()
            socket.on_message(lambda text: upstream.send(text.replace('"Knight"', '"Mage"')))

        page.route_web_socket("**/live", change_the_pick)
        duel(page, server)
        key = server.get("/api/keys").json()["current"]
        click_hero(page)
        expect(page.locator(".refusal")).to_contain_text("proof")
        page.reload()
        expect(told(page, "joins")).to_have_count(2)
        server.kill()
        receipt = downloaded(page, "Download my receipt", tmp_path)
        page.close()
    finally:
        server.close()
    ignore_connection_errors(page)

    findings = {each["id"]: each for each in cli("audit", receipt, "--key", key, "--json").json["findings"]}
    assert findings["authentic"]["finding"] == "holds"
    assert [each["code"] for each in findings["refusals"]["figures"]["refusals"]] == ["bad_proof"]
