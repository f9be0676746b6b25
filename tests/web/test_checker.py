"""The checker in a browser gives the verdicts that Python gives, as far as they need no rules."""

import gzip
import io
import json
import random
import zipfile

from playwright.sync_api import expect

import tactics
from tactics.application.installation.keys import Key, handovers, rotate
from tactics.application.verification.checker import formats
from tactics.projections.erased_lines import marked, with_text
from tests import ROOT
from tests.application.logs.handling import GONE, altered, edited, jsonl, places, play_duel, value_at
from tests.application.logs.outsider import rechained
from tests.application.logs.test_as_passed_around import CHOICES, passed_around
from tests.application.logs.test_whole_files import tarred, zipped
from tests.web.checker_page import cards, choose, give_key, verdicts
from tests.web.controls import PHONE, expect_no_sideways_scrolling

GOLDEN = sorted((ROOT / "logs").iterdir())
RELEASED = sorted((ROOT / "tests/old_data").glob("0.1.0-sqlite/*"))
WEAK_KEY, ANYBODYS_SIGNATURE = "01" + "00" * 31, "01" + "00" * 63


def golden(name):
    return [json.loads(line) for line in gzip.decompress((ROOT / "logs" / name).read_bytes()).splitlines()]


def in_python(content):
    reports = tactics.replay_all(io.BytesIO(content))
    return sorted((each.verdict.replace("verified", "intact"), each.at) for each in reports)


def in_the_page(page, files):
    choose(page, {f"{name}.jsonl": content for name, content in files.items()})
    found = {name: [] for name in files}
    for path, verdict, at in verdicts(page):
        found[path.partition(".jsonl")[0]].append((verdict, at))
    return {name: sorted(each) for name, each in found.items()}


def check_agreement(page, files):
    files = {name: each if isinstance(each, bytes) else jsonl(each) for name, each in files.items()}
    expected = {name: in_python(content) for name, content in files.items()}
    assert in_the_page(page, files) == expected
    return {name: [verdict for verdict, _ in each] for name, each in expected.items()}


def flipped(content, at):
    return content[:at] + bytes([content[at] ^ 1]) + content[at:][1:]


def test_every_golden_log_is_intact_and_shows_its_signer(checker):
    choose(checker, {path.name: path.read_bytes() for path in GOLDEN})
    assert sorted(verdicts(checker)) == [(path.name, "intact", None) for path in GOLDEN]
    for path in GOLDEN:
        report = tactics.replay(path)
        expect(cards(checker, path.name)).to_contain_text(report.signer or "Nobody")
        expect(cards(checker, path.name)).to_contain_text(report.match)


def test_what_the_release_gave_its_players_is_intact(checker):
    kept = [
        path
        for folder in RELEASED
        if folder.is_dir()
        for path in folder.iterdir()
        if path.suffix != ".secret"
    ]
    choose(checker, {f"{path.parent.name}-{path.name}": path.read_bytes() for path in kept})
    found = {path: verdict for path, verdict, _ in verdicts(checker)}
    assert found.keys() >= {"finished-log", "finished-a", "finished-a.terms", "running-b", "running-b.terms"}
    assert set(found.values()) == {"intact"}


def test_it_takes_logs_as_people_save_them(checker):
    duel = play_duel().log()
    log = jsonl(duel)
    files = {
        f"{step} {way}": passed_around(duel, **{step: way}) for step, ways in CHOICES.items() for way in ways
    }
    chance = random.Random(1)
    for count in range(20):
        form = {step: chance.choice(list(ways)) for step, ways in CHOICES.items()}
        files[f"mixed {count}"] = passed_around(duel, **form)
    members = {"a/one.jsonl": log, f"{'é' * 120}.gz": gzip.compress(log), "notes.txt": b"Hello"}
    files |= {
        "quoted": b"You wrote:\n" + b"".join(b"> " + line for line in jsonl(duel, indent=1).splitlines(True)),
        "two logs": log + b"and\n" + jsonl(play_duel().log("a")),
        "bug report": b'{"report":"tactics"}\n' + log,
        "zip": zipped(members),
        "stored zip": zipped(members, zipfile.ZIP_STORED),
        "tar": tarred(members),
        "gzipped tar": gzip.compress(tarred(members)),
    }
    assert {verdict for each in check_agreement(checker, files).values() for verdict in each} == {"intact"}


def test_each_kind_of_damage_gets_the_verdict_of_python(checker):
    duel, seat, hosted = play_duel().log(), play_duel().log("a"), golden("versus-hosted.jsonl.gz")
    log, signature = jsonl(duel), duel[-1]["signature"]
    first, again = (
        line["n"] for line in [each for each in hosted if "proof" in each and each["seat"] == "blue"][:2]
    )

    def written(old, new):
        assert old in log
        return log.replace(old, new, 1)

    def forged(lines, place, value):
        return rechained(edited(lines, place, value))

    def with_step(**step):
        return forged(seat, (3, "patch"), [step])

    expected = {
        "tampered": {
            "a value changed": edited(duel, (4, "ms"), 1),
            "a line dropped": duel[:3] + duel[4:],
            "the first line dropped": duel[1:],
            "a line doubled": duel[:4] + duel[3:],
            "a line after the seal": rechained([*duel, duel[3]]),
            "a name changed": edited(duel, (1, "private", "name"), "Eve"),
            "a note beside a name": edited(duel, (1, "private", "note"), "x"),
            "a private part on an action": edited(duel, (3, "private"), duel[1]["private"]),
            "another's key": edited(duel, (7, "signature", "key"), Key(bytes(32)).public),
            "a key in capitals": edited(duel, (7, "signature", "key"), signature["key"].upper()),
            "a signature moved": edited(duel, (6, "signature"), signature),
            "a seat log's signature": [*duel[:-1], Key.local().sign(duel[-1], seat_log=True)],
            "a proof removed": forged(hosted, (first, "proof"), GONE),
            "a proved action changed": forged(hosted, (first, "request"), "other"),
            "a proof played twice": rechained([*hosted[:again], hosted[first], *hosted[again:]]),
            "a proof with no key": forged(duel, (3, "proof"), hosted[first]["proof"]),
            "an action marked as erased": edited(duel, (3, "erased"), duel[3]["hash"]),
        },
        "incomplete": {
            "no seal": duel[:-1],
            "cut in a line": log[:-40],
            "cut in a seat's line": jsonl(seat)[:-9],
        },
        "diverged": {
            "another result on the seal": forged(duel, (7, "result", "winner"), "b"),
            "play after the end": rechained([*duel[:7], duel[3], duel[7]]),
            "a seat taken twice": rechained([*duel[:2], duel[1], *duel[2:]]),
            "another secret": with_step(op="replace", path="/dice/secret", value="0" * 64),
        },
        "unsupported": {
            "a later format": forged(duel, (0, "format"), 3),
            "other dice": forged(duel, (0, "dice"), "d"),
        },
        "unreadable": {
            "a repeated key": written(b'"ms":1000', b'"ms":9,"ms":1000'),
            "a repeated key, escaped": written(b'"ms":1000', b'"\\u006ds":9,"ms":1000'),
            "a float": written(b'"ms":1000', b'"ms":1000.0'),
            "an exponent": written(b'"ms":1000', b'"ms":1e3'),
            "minus zero": written(b'"n":0', b'"n":-0'),
            "a large number": forged(duel, (3, "facts"), [2**53]),
            "a key with an accent": forged(duel, (3, "facts"), [{"é": 1}]),
            "half a character": written(b'"ms":1000', b'"ms":1000,"x":"\\ud800"'),
            "deep nesting": forged(duel, (3, "facts"), json.loads("[" * 260 + "]" * 260)),
            "Latin-1": jsonl(duel, ensure_ascii=False).replace("ë".encode(), b"\xeb"),
            "prose in the middle": jsonl(duel[:3]) + b"Hello\n" + jsonl(duel[3:]),
            "an unknown key": forged(duel, (3, "note"), 1),
            "the key __proto__": forged(duel, (3, "__proto__"), {}),
            "an unknown type": forged(duel, (3, "type"), "constructor"),
            "a negative time": forged(duel, (3, "ms"), -1),
            "a patch of nothing": with_step(op="replace", path="/constructor", value=1),
            "a patch that copies": with_step(op="copy", path="/game", value=1),
            "a patch past a list": with_step(op="add", path="/absent/1", value="a"),
            "a patch of a length": with_step(op="replace", path="/absent/length", value=0),
            "a view without dice": with_step(op="remove", path="/dice"),
            "empty": b"",
            "no log": b"Hello",
            "a zip with a bit flipped": flipped(zipped({"a.jsonl": log + b"Hello"}, zipfile.ZIP_STORED), 30),
            "two zips joined": zipped({"a.jsonl": log[:-99]}) + zipped({"a.jsonl": log}),
            "a zip in a zip": zipped({"a.zip": zipped({"a.jsonl": log})}),
        },
    }
    files = {name: content for group in expected.values() for name, content in group.items()}
    assert check_agreement(checker, files) == {
        name: [kind] for kind, group in expected.items() for name in group
    }


def test_no_change_at_random_passes_unless_only_the_rules_can_tell(checker):
    chance, files = random.Random(2), {}
    duel = play_duel().log()
    for lines in duel, play_duel().log("a"), golden("versus-hosted.jsonl.gz")[:6]:
        shallow = [place for place in places(lines) if 1 < len(place) < 5]
        for place in chance.sample(shallow, 60):
            value = chance.choice([GONE, None, "", [], True, altered(value_at(lines, place))])
            files[f"forged {len(files)}"] = jsonl(rechained(edited(lines, place, value)))
    log = jsonl(duel) + b"Thanks!\n"
    for content in (
        log,
        gzip.compress(log, mtime=0),
        zipped({"a": log}),
        tarred({"a": log})[: len(log) + 1600],
    ):
        for at in chance.sample(range(len(content)), 25):
            files[f"flipped {len(files)}"], files[f"cut {len(files)}"] = flipped(content, at), content[:at]
    files["a bomb"] = gzip.compress(log + b"Hello\n" * 40_000 + (log + (b"x" * 999 + b"\n") * 2000) * 3)
    for name, found in in_the_page(checker, files).items():
        if set(found) == {("intact", None)}:
            for report in tactics.replay_all(io.BytesIO(files[name])):
                needs_rules = report.verdict in ("diverged", "unsupported") or (
                    report.at == 0 and not report.match
                )
                assert report.ok or (name.startswith("forged") and needs_rules), (name, report)


def test_erased_lines_need_their_signers_word(checker, cli):
    match = cli("operator", "open", "sigil", "--name", "a=Ada", "--label", "Ada's match", "--json").json[
        "match"
    ]
    cli("operator", "void", match, "--reason", "Ada left")
    assert cli("forget", "Ada").status == 0
    with tactics.Referee() as referee:
        log, seat = referee.match(match).log(), referee.match(match).log("b")
    reworded = marked(log[0]["hash"], with_text(log[1], "[erased] cheated"))
    files = {
        "erased": log,
        "in a seat log": seat,
        "unsigned": edited(log, (1, "signature"), GONE),
        "reworded": [log[0], reworded | {"signature": log[1]["signature"]}, log[2]],
        "signed by another": [log[0], Key(bytes(32)).sign(reworded, seat_log=False), log[2]],
        "with no mark": [
            log[0],
            Key.local().sign(marked(log[0]["hash"], with_text(log[1], "x")), seat_log=False),
        ],
    }
    give_key(checker, Key.local().public)  # which Python trusts as its own
    assert [*check_agreement(checker, files).values()] == [["intact"]] * 2 + [["tampered"]] * 4
    expect(cards(checker, "erased.jsonl")).to_contain_text("Words were taken out at n=0 and 1.")


def test_it_compares_the_signer_with_the_key_that_is_given(checker, home):
    old, before = Key.local().public, play_duel().log()
    rotate()
    weak = edited(before, (7, "signature"), {"key": WEAK_KEY, "value": ANYBODYS_SIGNATURE})
    logs = {"old": before, "new": play_duel().log(), "unsigned": rechained(before), "weak": weak}
    choose(checker, {name: jsonl(lines) for name, lines in logs.items()} | {"referee.pub": old.encode()})

    def passing():
        return {path for path, verdict, _ in verdicts(checker) if verdict == "intact"}

    assert passing() == {"old", "new", "unsigned"}  # a key that came with the logs is not taken
    give_key(checker, f" {old.upper()}\n")
    assert passing() == {"old"}
    retired = (home / "retired.pub").read_text()
    choose(checker, {"retired.pub": retired.encode("utf-16")})
    expect(cards(checker, "new")).to_contain_text("A signed hand-over links it to a key you gave.")
    assert passing() == {"old", "new"}
    give_key(checker, retired.replace(handovers()[0]["value"], "0" * 128))
    assert passing() == {"old"}
    for text, words in (
        (jsonl(before).decode(), "not a public key"),
        (WEAK_KEY, "weak"),
        ("abc", "not a public"),
    ):
        give_key(checker, text)
        expect(checker.get_by_role("alert")).to_contain_text(words)
    secret = (home / "referee.key").read_text()
    choose(checker, {"referee.key": secret.encode()})
    expect(checker.get_by_role("alert")).to_contain_text("private key")
    assert secret.split()[1] not in checker.get_by_role("textbox").input_value()


def test_it_works_by_keyboard_and_by_dropping_and_text_stays_text(checker):
    markup = "<img src=x onerror=alert(1)>"
    log = jsonl(tactics.new("sigil", names={"a": markup}).log())
    checker.set_viewport_size(PHONE)
    expect(checker.get_by_text("It does not know the rules.")).to_be_visible()
    with checker.expect_file_chooser() as choosing:
        checker.keyboard.press("Tab")
        expect(checker.get_by_role("button", name="Choose files")).to_be_focused()
        checker.keyboard.press("Enter")
    choosing.value.set_files({"name": markup, "mimeType": "text/plain", "buffer": log})
    expect(checker.get_by_role("status")).to_contain_text("It is intact, but not compared with a key")
    expect(cards(checker, markup)).to_contain_text(f"a: {markup}")
    dropped = checker.evaluate_handle(
        "key => { const all = new DataTransfer(); all.items.add(new File([key], 'key')); return all; }",
        Key.local().public,
    )
    checker.dispatch_event("h1", "drop", {"dataTransfer": dropped})
    expect(checker.get_by_role("status")).to_contain_text("signed by the key that you gave")
    expect_no_sideways_scrolling(checker)
    for key in "Tab", "Tab", "Enter":
        checker.keyboard.press(key)
    expect(checker.locator("[data-verdict], img")).to_have_count(0)


def test_the_models_use_only_keywords_that_the_page_checks():
    checked = {
        "$ref",
        "anyOf",
        "type",
        "const",
        "enum",
        "pattern",
        "properties",
        "additionalProperties",
        "items",
    }
    checked |= {"required", "minimum", "maximum", "exclusiveMaximum", "minLength", "maxLength", "minItems"}
    checked |= {"maxItems", "title", "description", "default"}
    schemas = list(formats()["models"].values())
    for schema in schemas:
        assert schema.keys() <= checked
        inner = [schema.get("items"), schema.get("additionalProperties"), *schema.get("anyOf", [])]
        schemas += [
            each for each in (*inner, *schema.get("properties", {}).values()) if isinstance(each, dict)
        ]
