"""Doctoring a season's site, and checking it both in the checker's page and in Python."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tactics.application.installation.keys import Key
from tests.application.logs.handling import jsonl
from tests.application.logs.outsider import rechained
from tests.web.checker_page import choose, choose_folder, verdicts
from tests.web.controls import press

_PROBLEMS = (
    """items => items.map(item => [item.dataset.kind, item.querySelector("code")?.textContent ?? null])"""
)


def lines_of(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def signed_again(lines):
    """What a dishonest referee can do."""
    *events, seal = rechained(lines)
    return jsonl([*events, Key.local().sign(seal, seat_log=False)])


def problems(page, cli, folder, *receipts):
    """Each one's kind and match, which must be the same in the page and in Python."""
    press(page, "Clear")
    choose_folder(page, folder)
    if receipts:
        choose(page, {name: Path(name).read_bytes() for name in receipts})
        expect(page.locator("summary").get_by_text(receipts[-1])).to_be_visible()
    is_good = {verdict for _, verdict, _ in verdicts(page)} == {"intact"}
    found = {tuple(each) for each in page.locator("[data-kind]").evaluate_all(_PROBLEMS)}
    checked = cli("season", "verify", folder, *receipts, "--key", "given.pub", "--json")
    assert found == {(each["kind"], each["match"]) for each in checked.json["problems"]}
    assert is_good == (checked.status == 0)
    return found
