"""Each mended rule is told to players and guarded by logs, and the how-to's recipe finds a broken one."""

import os
import re
import shutil
import subprocess
import sys

import pytest

import tactics
from tactics.application.content.registry import GAMES
from tactics.application.logs.reading import read_log
from tactics.domain.rules_revisions import Revision
from tests import ROOT

MENDS = [pytest.param(game, mend, id=f"{game}-{mend.name}") for game in GAMES for mend in GAMES[game].mends]


@pytest.mark.parametrize(("game", "mend"), MENDS)
def test_a_mend_is_in_the_changelog(game, mend):
    assert mend.sentence in " ".join((ROOT / "CHANGELOG.md").read_text("utf-8").split())


@pytest.mark.parametrize("is_on", [False, True])
@pytest.mark.parametrize(("game", "mend"), MENDS)
@pytest.mark.slow
def test_turning_a_switch_the_other_way_breaks_a_log(monkeypatch, game, mend, is_on):
    mended = Revision.mended
    monkeypatch.setattr(Revision, "mended", lambda self, name: mended(self, name) != (name == mend.name))
    logs = [
        log
        for log in sorted((ROOT / "logs").iterdir(), key=lambda log: log.stat().st_size)
        if (opened := next(read_log(log)))["game"] == game
        and "as" not in opened
        and (opened["revision"] >= mend.revision) == is_on
    ]
    assert any(tactics.replay(log).verdict == "diverged" for log in logs)


# Installs a copy of the checkout, with this interpreter's libraries, so that no test downloads any.
MAKEFILE = f"""
setup:
\trm -rf .venv && mkdir -p .venv/bin
\tcp -R api .venv/tactics && cp -R application cli data domain games projections web .venv/tactics
\techo 'PYTHONPATH=.venv exec "{sys.executable}" "$$@"' > .venv/bin/python
\tchmod +x .venv/bin/python
"""


@pytest.mark.skipif(not all(map(shutil.which, ("git", "make", "sh"))), reason="needs git, make and sh")
@pytest.mark.slow
def test_the_bisect_recipe_finds_the_commit_that_changed_a_rule(tmp_path):
    repo, log = tmp_path / "repo", "versus-revision-2.jsonl.gz"
    env = {key: value for key, value in os.environ.items() if not key.startswith("GIT_")}
    env |= {"GIT_CONFIG_GLOBAL": os.devnull, "LC_ALL": "C", "TMPDIR": str(tmp_path), "LOG": log}

    def run(*command):
        done = subprocess.run(command, cwd=repo, env=env, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.strip()

    def commit(file=None, old="", new=""):
        if file:
            text = (repo / file).read_text("utf-8")
            assert old in text
            (repo / file).write_text(text.replace(old, new), "utf-8")
        run("git", "add", "--all")
        run(
            "git",
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@example.com",
            "commit",
            "--allow-empty",
            "-m.",
        )
        return run("git", "rev-parse", "HEAD")

    for folder in "api", "application", "cli", "data", "domain", "games", "projections", "web":
        shutil.copytree(
            ROOT / folder, repo / folder, ignore=shutil.ignore_patterns("__pycache__", "node_modules")
        )
    (repo / "Makefile").write_text(MAKEFILE)
    (repo / ".gitignore").write_text(".venv")
    run("git", "init")
    latest, first_only = "max((mend.revision for mend in mends), default=1)", "int(1)"
    env["GOOD"] = commit("domain/rules_revisions.py", latest, first_only)
    commit()
    commit()
    unsupported = commit()
    commit("domain/rules_revisions.py", first_only, latest)
    unimportable = commit("domain/rules_revisions.py", "import NamedTuple", "import Misspelt")
    commit("domain/rules_revisions.py", "import Misspelt", "import NamedTuple")
    culprit = commit("games/versus/game.py", '"mutual_wipe"', '"wipe"')
    shutil.copy(ROOT / "logs" / log, repo)
    commit()

    page = (ROOT / "docs/contributing/mending-a-rule.md").read_text("utf-8")
    [recipe] = [code for code in re.findall(r"```sh\n(.*?)```", page, re.S) if "git bisect" in code]
    assert f"{culprit} is the first bad commit" in run("sh", "-ec", recipe)
    [check] = tmp_path.glob("*/check.sh")
    for skipped in unsupported, unimportable:
        run("git", "checkout", skipped)
        assert run("sh", "-c", f'sh "{check}" "{check.parent}/log" >&2; echo $?') == "125"
