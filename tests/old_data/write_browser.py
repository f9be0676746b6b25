"""Writes what a release's page stores in a browser, with the database and key of its server.

    python tests/old_data/write_browser.py FOLDER TACTICS CHROMIUM

TACTICS is that release's `tactics` program, and CHROMIUM is the browser's.
"""

import gzip
import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

DUMP = """async () => {
    const result = (request) => new Promise((done) => { request.onsuccess = () => done(request.result); });
    const databases = [];
    for (const { name, version } of await indexedDB.databases()) {
        const db = await result(indexedDB.open(name)), stores = {};
        for (const store of db.objectStoreNames) {
            const read = (method) => result(db.transaction(store).objectStore(store)[method]());
            const values = await read("getAll");
            stores[store] = (await read("getAllKeys")).map((key, index) => [key, values[index]]);
        }
        databases.push({ name, version, stores });
    }
    return JSON.stringify({ databases, local: { ...localStorage }, session: { ...sessionStorage } });
}"""


def play(page, url):
    def press(*names):
        for name in names:
            page.get_by_role("button", name=name, exact=True).last.click()

    page.goto(f"{url}/#new/sigil")
    page.get_by_label("Your name").fill("Ada")
    press("Play")
    page.locator('.sg-open[data-hero="Knight"]').click()
    page.locator('[data-picked="a Knight"]').wait_for()

    page.goto(f"{url}/#campaign")
    press("Begin the campaign", "Begin the mission")
    page.locator(".sg-piece").first.wait_for()

    page.goto(f"{url}/#new/versus")
    page.get_by_label("A friend by link").check()
    page.get_by_text("Options", exact=True).click()
    page.get_by_label("Clock").fill("")
    press("Play")
    page.get_by_label("The invite link").wait_for()

    page.goto(f"{url}/#new/climb")
    press("Floor 1", "Concede")
    page.get_by_role("dialog").get_by_role("button", name="Concede").click()
    page.get_by_role("heading", name="Defeat").wait_for()
    page.get_by_role("link", name="Lobby").click()
    page.get_by_role("link", name="Defeat").wait_for()
    return page.evaluate(DUMP)


def write(folder, tactics, chromium):
    folder.mkdir()
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        home = Path(scratch)
        command = [tactics, "serve", "--json", "--port=0", "--db", home / "live.db"]
        env = os.environ | {"TACTICS_HOME": scratch}
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE) as server:
            try:
                page = playwright.chromium.launch(executable_path=chromium).new_page()
                storage = play(page, json.loads(server.stdout.readline())["url"])
            finally:
                server.terminate()
        with closing(sqlite3.connect(home / "live.db")) as db:
            db.execute("VACUUM INTO ?", [str(home / "copy.db")])
        (folder / "matches.db.gz").write_bytes(gzip.compress((home / "copy.db").read_bytes()))
        (folder / "storage.json.gz").write_bytes(gzip.compress(storage.encode()))
        shutil.copy(home / "referee.key", folder)


if __name__ == "__main__":
    write(Path(sys.argv[1]), *sys.argv[2:])
