"""What the released page stored in a browser still opens, and its matches play on."""

import gzip
import json
import shutil
from contextlib import closing

import pytest
from playwright.sync_api import expect

import tactics
from tests import ROOT
from tests.server.stage import Server
from tests.web import sigil_page
from tests.web.controls import press
from tests.web.navigation import concede, downloaded, lobby, match_id

RESTORE = """async ({ databases: [{ name, version, stores }], local }) => {
    Object.assign(localStorage, local);
    const request = indexedDB.open(name, version);
    request.onupgradeneeded = () => {
        for (const [store, entries] of Object.entries(stores)) {
            const created = request.result.createObjectStore(store);
            for (const [key, value] of entries) created.put(value, key);
        }
    };
    await new Promise((done) => { request.onsuccess = done; });
    request.result.close();
}"""


@pytest.fixture
def released(tmp_path, new_page):
    """A browser and a server as the release left them, and the browser's stores."""
    home = shutil.copytree(ROOT / "tests/old_data/0.1.0-browser", tmp_path / "released")
    (db := home / "matches.db").write_bytes(gzip.decompress((home / "matches.db.gz").read_bytes()))
    storage = json.loads(gzip.decompress((home / "storage.json.gz").read_bytes()))
    with closing(Server(home, str(db)).start()) as site, closing(new_page()) as page:
        page.goto(f"{site.url}/page/icon.svg")
        page.evaluate(RESTORE, storage)
        yield site, page, storage["databases"][0]["stores"]


def test_every_stored_match_is_listed_and_plays_on(released, tmp_path):
    site, page, stores = released

    def resume(title):
        lobby(page, site, "sigil").locator(".lobby-matches").get_by_text(title, exact=True).click()

    expect(lobby(page, site, "sigil").get_by_label("Your name")).to_have_value("Ada")
    titles = ["Versus", "Sigil, mission 1", "Sigil", "The climb, Floor 1"]
    expect(page.locator(".lobby-matches strong")).to_have_text(titles)
    expect(page.locator(".lobby-matches .tag")).to_have_text(["Resume", "Resume", "Resume", "Retired"])

    resume("Sigil")
    expect(page.locator('[data-picked="a Knight"]')).to_be_visible()
    sigil_page.draft(page)
    concede(page)
    [invite] = (key for key, stored in stores["sittings"] if stored["terms"]["match"] == match_id(page))
    old_lines = [line for (owner, _), lines in stores["lines"] if owner == invite for line in lines]
    receipt = downloaded(page, "Download my receipt", tmp_path)
    assert tactics.replay(receipt).verdict == "intact"
    assert [*map(json.loads, receipt.read_bytes().splitlines()[1:])][: len(old_lines)] == old_lines != []
    log = downloaded(page, "Download the full log", tmp_path)
    own = [line for line in map(json.loads, log.read_bytes().splitlines()) if line.get("seat") == "a"]
    assert sum("proof" in line for line in own) == 6  # five picks and the concession, by the stored key

    resume("Versus")
    *_, match, guest = page.get_by_label("The invite link").input_value().split("/")
    site.join(match, guest, "Bea")
    expect(page.get_by_role("heading", name="Choose your team")).to_be_visible()

    resume("Sigil, mission 1")
    concede(page)
    press(page, "Back to the campaign")
    expect(page.get_by_role("heading", name="The campaign of Ada")).to_be_visible()

    resume("The climb, Floor 1")
    press(page, "Play again")
    expect(page.locator(".battle[data-playable=true]")).to_be_visible()
