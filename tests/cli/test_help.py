"""Finding one's way: help, the version, completion, and errors in words."""

import re
import shlex
import subprocess
import sys
from importlib.metadata import version

import pytest
from typer.main import get_command

from tactics.cli.main import build_app

app = build_app()


def commands(command, *path):
    yield path
    for name, each in getattr(command, "commands", {}).items():
        yield from commands(each, *path, name)


COMMANDS = list(commands(get_command(app)))


def test_the_promised_commands_are_there():
    promised = "replay, show, simulate, new, view, actions, act, matches, export, import, key, schema"
    assert {*promised.split(", "), "data check", "data export"} <= {" ".join(path) for path in COMMANDS}


@pytest.mark.parametrize("path", COMMANDS, ids=" ".join)
@pytest.mark.slow
def test_every_help_has_an_example_that_parses(cli, path):
    run = cli(*path, "--help")
    assert (run.status, run.err) == (0, "")
    assert not re.search("<bool|BOOL", run.out)
    assert cli(*path, "-h") == run
    assert f"Example: tactics {' '.join(path)}" in re.sub(r"\x1b\[[\d;]*m", "", run.out)

    top = command = get_command(app)
    for name in path:
        command = command.commands[name]
    for example in re.findall(r"Example: tactics ([^>\n]*)", command.epilog):
        words, used = shlex.split(example), top
        while words and hasattr(used, "commands"):
            used = used.commands[words.pop(0)]
        used.make_context("tactics", words)  # raises on an unknown option or a missing argument


def test_each_command_is_set_up_without_most_others():
    every = get_command(app).commands
    for name in every:
        assert name in (alone := get_command(build_app(name)).commands)
        assert len(alone) < len(every) / 2


def test_the_help_lists_the_installed_games(cli):
    assert "climb, sigil, versus" in cli("new", "--help").out


def test_no_arguments_gives_the_help(cli):
    run = cli()
    assert "simulate" in run.out + run.err


def test_version(cli):
    assert cli("--version") == (0, f"tactics {version('tactics')}\n", "")


def test_the_shell_completes_commands(cli, monkeypatch):
    monkeypatch.setenv("_TACTICS_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", "tactics ac")
    monkeypatch.setenv("COMP_CWORD", "1")
    assert sorted(cli().out.split()) == ["act", "actions"]


def test_help_imports_no_game_and_no_database():
    run = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "tactics", "--help"],
        capture_output=True,
        text=True,
        check=True,
    )
    imported = re.findall(r"\| +(\S+)$", run.stderr, re.MULTILINE)
    assert "tactics.cli.main" in imported
    assert not [name for name in imported if re.search(r"sigil|tactics\.games|eventsourcing|pydantic", name)]


@pytest.mark.parametrize(
    "line", ["frobnicate", "new", "new sigil --seed x", "actions 3f2a", "show x --at -1"]
)
def test_wrong_usage_exits_with_2(cli, line):
    run = cli(*line.split())
    assert (run.status, run.out) == (2, "")
    assert "Usage" in run.err


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("new chess", "Choose from"),
        ("new sigil --set suit=full", "Did you mean suite?"),
        ("new sigil --set suite", "KEY=VALUE"),
        ("new sigil --set roster=9 --set roster=11", "given twice"),
        ("new sigil --set clock=soon", "expected off, or 1 to"),
        ("new sigil --name Ada", "SEAT=NAME"),
        ("new sigil --bot c=greedy", "Choose from a, b"),
        ("new sigil --scenario absent.toml", "no such file"),
        ("new sigil --data absent", "tactics data export"),
        ("simulate sigil --bot clever --out x", "Choose from greedy, random"),
        ("simulate climb --bot greedy --bot random --out x", "once for each of: player"),
        ("simulate sigil --bot c=random --out x", "Choose from a, b"),
        ("simulate sigil --seed 1 --seed=2 --out x", "--seed is given twice"),
        ("simulate sigil --out x --out y", "--out is given twice"),
        ("export 3f2a --names --no-names --out x", "--names is given twice"),
        ("campaign play Ada 1 --team Knight --team Archer", "--team is given twice"),
        ("simulate sigil --out .", "is a directory"),
        ("simulate sigil --matches 2 --out -", "names a folder"),
        ("view 3f2a", "`tactics matches` lists them"),
        ("view match.jsonl", "`tactics show` reads a log file"),
        ("show 3f2a", "tactics export 3f2a"),
        ("show absent.jsonl", "no such file"),
        ("export 3f2a --as a --full --out x", "one of --as and --full"),
        ("import absent.jsonl", "no such file"),
        ("matches --db .", "can't be used"),
        ("replay x --key absent.pub", "absent.pub"),
        ("schema sigil actions", "Did you mean action?"),
        ("data export", "Name a folder"),
        ("campaign show Nobody", "tactics campaign new"),
    ],
)
@pytest.mark.slow
def test_unusable_input_gets_one_line_on_stderr_and_exits_with_2(cli, line, words):
    for flags in [], ["--json"]:
        run = cli(*line.split(), *flags)
        assert (run.status, run.out) == (2, "")
        [sentence] = run.err.splitlines()
        assert words in sentence
    assert cli("matches", "--json").json == []


def test_an_option_may_be_repeated_with_the_same_value(cli):
    assert cli("new", "sigil", "--seed", 1, "--seed", 1, "--json", "--json").status == 0
