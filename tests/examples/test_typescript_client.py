"""The TypeScript client compiles against types generated from a real server, and plays a signed match."""

import json
import shlex
import shutil
import subprocess
from contextlib import closing

import pytest

from tactics.application.installation.keys import Key
from tests import ROOT
from tests.needs import missing
from tests.server.stage import Server

pytestmark = pytest.mark.slow


def run(*command, **more):
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **more)


def build(server, folder):
    npm = shutil.which("npm") or missing("Node.js", "`apt-get install npm` or `brew install node`")
    built = shutil.ignore_patterns("node_modules", "dist", "api.d.ts")
    shutil.copytree(ROOT / "examples" / "typescript-client", folder, ignore=built)
    (folder / "openapi.json").write_bytes(server.get("/openapi.json").content)
    for step in ("install", "run types -- openapi.json", "run build"):
        done = run(npm, *step.split(), cwd=folder)
        assert done.returncode == 0, done.stdout + done.stderr
    return folder / "dist" / "main.js"


def test_the_audit_upholds_its_match_and_it_trusts_no_other_referee(plugins, home, cli, tmp_path):
    plugins.example("liars-dice")  # a game without models must not loosen the others' types
    with closing(Server(home, home / "matches.db")) as server:
        main = build(server.start(), tmp_path / "client")
        played = run("node", main, server.url, cli("key").out.strip(), cwd=tmp_path)
        misled = run("node", main, server.url, Key(bytes(32)).public, cwd=tmp_path)
    assert played.returncode == 0, played.stderr
    assert misled.returncode == 1
    assert "The referee did not sign the terms." in misled.stderr

    _, *audit = shlex.split(played.stdout.splitlines()[-1])
    ruling = cli(*audit, "--json").json
    assert ruling["verdict"] == "upheld"
    assert ruling["log"]["result"]["reason"] in ("last_standing", "round_limit")
    holding = {each["id"] for each in ruling["findings"] if each["finding"] == "holds"}
    assert {"authentic", "dice", "receipts", "proofs"} <= holding

    [receipt] = tmp_path.glob("*.receipt.jsonl")
    check_that_forgeries_are_refused(main.parent, receipt, audit[-1])


REREAD = """
import { readFileSync } from "node:fs";
import { Receipt } from "./receipt.js";

const { file, terms, join, key, lines } = JSON.parse(readFileSync(0, "utf8"));
const receipt = new Receipt(file, terms, join, key);
for (const line of lines) receipt.add(line);
"""


def check_that_forgeries_are_refused(dist, receipt, key):
    lines = [json.loads(line) for line in receipt.read_text("utf-8").splitlines()]
    terms = json.loads(receipt.with_suffix(".jsonl.terms").read_text("utf-8"))
    [own] = [fact for line in lines for fact in line.get("facts", []) if "nonce" in fact]
    join = {"seat": own["seat"], "nonce": own["nonce"], "key": own["key"], "nameDigest": own["name_digest"]}
    honest = {"terms": terms, "join": join, "key": key, "lines": lines}
    forgeries = {
        "": {},
        "Line 3 breaks the chain.": {"lines": [*lines[:3], lines[3] | {"facts": []}, *lines[4:]]},
        "The referee did not sign line": {"key": Key(bytes(32)).public},
        "The match is not on the signed terms.": {"terms": terms | {"commitment": "0" * 64}},
        "The referee did not take the name, nonce and key": {"join": join | {"nonce": "00"}},
    }
    for number, (complaint, change) in enumerate(forgeries.items()):
        given = json.dumps(honest | change | {"file": f"{number}.jsonl"})
        done = run("node", "--input-type=module", "--eval", REREAD, cwd=dist, input=given)
        assert (done.returncode, complaint in done.stderr) == (int(bool(complaint)), True), done.stderr
