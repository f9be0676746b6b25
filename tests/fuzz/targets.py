"""The fuzz targets. Each makes a case from its choices, and raises unless it gets a verdict or a clear error.

They write their files in the current folder.
"""

import gzip
import io
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from functools import cache
from pathlib import Path

import orjson
from typer.main import get_command

import tactics
from tactics.application.content.scenarios import without_nulls
from tactics.application.content.tables import released
from tactics.application.installation.keys import Key
from tactics.application.logs.bug_reports import attempt_entry, bug_report
from tactics.application.protocol import requests
from tactics.application.verification.replay import open_replay
from tactics.cli.main import build_app
from tactics.domain.canonical_json import chained, digest
from tactics.domain.errors import Divergence
from tactics.projections.json_patch import difference
from tactics.server.request_bodies import read_object
from tactics.server.settings import Limits
from tactics.server.websocket.json_socket import parse_message
from tests.fuzz import samples
from tests.fuzz.mutation import mutated, spliced
from tests.fuzz.samples import GAMES, QUESTIONS, lexicon

_STEPS = 6


@contextmanager
def clear_errors():
    """Lets a `TacticsError` pass, unless it stands for a crash in the rules: then that is raised."""
    try:
        yield
    except tactics.TacticsError as error:
        if isinstance(error, tactics.Incident | Divergence) and error.__cause__:
            raise error.__cause__ from None
        if not str(error) or len(str(error)) > 2000:
            raise AssertionError(f"Not a sentence: {str(error)[:200]!r}") from error


def log(choices):
    lines = choices.pick(samples.full_logs())
    file = _log_file(choices, _with_a_line_changed(choices, lines))
    judge(file)
    n = choices.below(len(lines))
    uses = [
        ["show", file],
        ["show", file, "--as", choices.pick(["a", "red", "player"])],
        ["explain", file, n],
        ["extract", file, n, "--out", "-"],
        ["extract", file, "--out", "-"],
        ["replay", file, "--html", "out.html"],
        ["audit", file, "--at", n],
    ]
    _command(*choices.pick(uses))


def seat_log(choices):
    lines = choices.pick(samples.seat_logs())
    file = _log_file(choices, _with_a_line_changed(choices, lines))
    judge(file)
    uses = [
        ["show", file],
        ["explain", file, choices.below(len(lines))],
        ["replay", file, "--html", "out.html"],
    ]
    _command(*choices.pick(uses))


def report(choices):
    lines = choices.pick(samples.full_logs())
    action = _changed(choices, choices.pick([line.get("action", {}) for line in lines]))
    attempt = {"at": choices.below(len(lines))} | attempt_entry(
        "action", action, tactics.Refusal("no", "No.")
    )
    cover = bug_report(lines[1]["seat"], lines, [attempt], names=True)[0]
    file = _file(choices, [_changed(choices, cover), *lines])
    judge(file)
    _command(*choices.pick([["show", file], ["extract", file, "--out", "-"]]))


def incident(choices):
    """Of Sigil: if the action doesn't crash, `extract` tries every legal one, and a battle has hundreds."""
    lines = choices.pick([log for log in samples.full_logs() if log[0]["game"] == "sigil"])
    attempt = {
        "release": "0.1.0",
        "seat": lines[1]["seat"],
        "action": {"do": "end_turn"},
        "ms": 0,
        "error": "?",
    }
    if choices.one_in(2):
        content = _changed(choices, attempt) | {"log": lines}
    else:
        content = attempt | {"log": _rechained(_with_a_line_changed(choices, lines))}
    _command("extract", _file(choices, [content]), "--out", "-")


def receipt(choices):
    """Signed with a trusted key, or the audit would set it aside unread."""
    lines = _rechained(_with_a_line_changed(choices, samples.golden("versus-hosted.as-red.jsonl.gz")))
    lines[-1] = Key.local().sign(lines[-1], seat_log=True)
    _command("audit", samples.ROOT / "logs" / "versus-hosted.jsonl.gz", _file(choices, lines))


def save(choices):
    content = {key: value for key, value in choices.pick(samples.saves()).items() if key != "digest"}
    content = _changed(choices, content)
    with clear_errors():
        _play_on(choices, tactics.load(_file(choices, [content | {"digest": digest(content)}]), seed=1))


def scenario(choices):
    original = choices.pick(samples.scenarios())
    table = _changed(choices, original)
    with clear_errors():
        source = _toml_file(choices, "scenario.toml", table) if choices.one_in(4) else table
        _play_on(choices, tactics.new(original["game"], seed=1, scenario=source))


def data(choices):
    """One table is changed: in a file of its own, or as the difference that a log would carry."""
    start = choices.pick([*({"game": game, "world": "0" * 64} for game in GAMES), *samples.scenarios()])
    game, raw = start["game"], released(start["game"]).raw
    name = choices.pick(sorted(raw))
    start = {key: value for key, value in start.items() if key not in ("actions", "rolls")}
    with clear_errors():
        if name == "classes":
            hero = choices.pick(sorted(raw[name]))
            table = raw[name] | {hero: _changed(choices, raw[name][hero])}
        else:
            table = _changed(choices, raw[name])
        if name != "classes" and choices.one_in(8):
            file = _toml_file(choices, f"data/{game}-{name}/{name}.toml", table)
            match = tactics.new(game, seed=1, scenario=start, data=file.parent)
        else:
            edits = difference({name: raw[name]}, {name: table})
            match = tactics.new(game, seed=1, scenario=start | {"edits": edits})
        _play_on(choices, match)


def action(choices):
    """Nothing but a refusal will do, and it must change nothing."""
    match = _any_match(choices)
    for _ in range(_STEPS):
        if match.over:
            break
        seat = match.to_act[0]
        legal, before = _any_action(choices, match, seat), match.view()
        try:
            match.act(seat, _changed(choices, legal))
        except tactics.Refusal:
            assert match.view() == before
            match.act(seat, legal)


def question(choices):
    match = _any_match(choices)
    seat, before = choices.pick([*match.seats, "watcher"]), match.view()
    for _ in range(_STEPS):
        with suppress(tactics.Refusal):
            orjson.dumps(match.ask(seat, _changed(choices, choices.pick(QUESTIONS))))
    assert match.view() == before


MESSAGES = {
    requests.Hello: {"type": "hello", "protocol": 1, "token": "0" * 32, "after": -1, "story": True},
    requests.ActMessage: {"type": "act", "request": "r", "action": {"do": "move", "to": [1, 2]}, "at": 2},
    requests.AskMessage: {"type": "ask", "request": "r", "question": {"ask": "reach", "unit": 1}},
    requests.ActionsMessage: {"type": "actions", "request": "r"},
}


def socket_text(choices, sent):
    return spliced(choices, orjson.dumps(_changed(choices, sent)))


def message(choices):
    model, sent = choices.pick(list(MESSAGES.items()))
    with suppress(tactics.Refusal):
        parse_message(model, read_object(socket_text(choices, sent), Limits()))


TARGETS = {
    target.__name__: target
    for target in (log, seat_log, report, incident, receipt, save, scenario, data, action, question, message)
}


def _changed(choices, value):
    return mutated(choices, value, lexicon())


def _with_a_line_changed(choices, lines):
    """Most often the first, which says most."""
    at = 0 if choices.one_in(2) else choices.below(len(lines))
    match choices.below(10):
        case 8:
            return [*lines[:at], *lines[at + 1 :]]
        case 9:
            return [*lines[:at], choices.pick(lines), *lines[at:]]
    return [*lines[:at], _changed(choices, lines[at]), *lines[at + 1 :]]


def _rechained(lines):
    forged = [{"hash": ""}]
    for n, line in enumerate(lines):
        unsigned = {key: value for key, value in line.items() if key != "signature"}
        forged.append(chained(forged[-1]["hash"], unsigned | {"n": n}))
    return forged[1:]


def _log_file(choices, lines):
    return _file(choices, lines if choices.one_in(16) else _rechained(lines))


def _file(choices, lines):
    content = b"".join(orjson.dumps(line) + b"\n" for line in lines)
    path = Path("case.jsonl")
    path.write_bytes(spliced(choices, gzip.compress(content, 1, mtime=0) if choices.one_in(8) else content))
    return path


def _toml_file(choices, name, table):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    lines = [f"{_inline(key)} = {_inline(value)}\n" for key, value in without_nulls(table).items()]
    path.write_bytes(spliced(choices, "".join(lines).encode()))
    return path


def _inline(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_inline(key)} = {_inline(each)}" for key, each in value.items()) + "}"
    return f"[{', '.join(map(_inline, value))}]" if isinstance(value, list) else orjson.dumps(value).decode()


def judge(file):
    replay = open_replay(file)
    ruling = replay.report()
    assert ruling.ok or ruling.reason
    orjson.dumps(ruling.json())
    if replay.divergence:
        with clear_errors():
            raise replay.divergence
    return ruling


@cache
def _program():
    return get_command(build_app())


def _command(*words):
    with clear_errors(), redirect_stdout(io.StringIO()) as out, redirect_stderr(out):
        _program().main([str(word) for word in words], standalone_mode=False)
    assert "\x1b" not in out.getvalue()


def _any_match(choices):
    start = choices.pick([*GAMES, *samples.scenarios()])
    if start in GAMES:
        return tactics.new(start, seed=1)
    start = {key: value for key, value in start.items() if key not in ("actions", "rolls")}
    return tactics.new(start["game"], seed=1, scenario=start)


def _any_action(choices, match, seat):
    """A kind first, or nearly all would be moves."""
    *legal, concede = match.actions(seat)
    kind = choices.pick(list(dict.fromkeys(each["do"] for each in legal or [concede])))
    return choices.pick([each for each in legal or [concede] if each["do"] == kind])


def _play_on(choices, match):
    """Whatever opens can be looked at, asked about and played, and its log then verifies."""
    for _ in range(_STEPS):
        if not match.to_act:
            break
        seat = match.to_act[0]
        with suppress(tactics.Refusal):
            match.ask(seat, choices.pick(QUESTIONS))
        move_on = choices.one_in(3)
        match.act(seat, match.actions(seat)[0] if move_on else _any_action(choices, match, seat))
    match.export("played.jsonl")
    ruling = judge("played.jsonl")
    assert ruling.verdict == "verified", ruling.reason
    if choices.one_in(4):
        _command("show", "played.jsonl")
