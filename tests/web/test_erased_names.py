"""The page and the viewer, for a match from which a name was erased."""

from playwright.sync_api import expect

from tests.server.stage import OPERATOR
from tests.web.navigation import concede, open_story

NAME = "Zoë Quill"


def test_a_player_whose_fixed_name_was_erased_joins_and_plays(site, new_page, viewer, cli, monkeypatch):
    monkeypatch.setenv("TACTICS_HOME", str(site.home))
    wishes = {"names": {"a": NAME, "b": "Bo"}, "label": f"{NAME} v Bo", "options": {"clock": 600}}
    match, invites = site.open("sigil", OPERATOR, **wishes)
    site.post(f"/api/matches/{match}/credit", OPERATOR, seat="a", seconds=5, reason=f"{NAME} is late")
    site.join(match, invites["b"])
    assert cli("forget", NAME).status == 0

    page = new_page()
    page.goto(f"{site.url}/#join/{match}/{invites['a']}")
    expect(page.locator("body")).to_contain_text("[erased] v Bo")
    expect(page.locator("body")).to_contain_text("no name")
    expect(page.get_by_label("Your name")).to_have_count(0)
    page.get_by_role("button", name="Join", exact=True).click()
    open_story(page)
    expect(page.get_by_role("log", name="The story")).to_contain_text("[erased] is late")
    concede(page)
    assert "Quill" not in page.content()

    cli("export", match, "--out", "log")
    expect(viewer("replay", "log").locator("body")).to_contain_text("No name as Player A")
