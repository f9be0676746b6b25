"""The crash run passes, and finds a server that acknowledges what it has not stored."""

import re

import pytest
from typer.testing import CliRunner

from tests.server.stage import Server
from tests.soak.command import app

pytestmark = pytest.mark.slow

HASTY = """
import asyncio
from tactics.cli.main import main
from tactics.server.runtime.commit_batcher import CommitBatcher

commit, unfinished = CommitBatcher.commit, []

async def acknowledge_actions_at_once(self, what):
    if not (what.events and what.events[-1].type == "acted"):
        return await commit(self, what)
    self.linger = lambda: asyncio.sleep(0.3)
    unfinished.append(asyncio.create_task(commit(self, what)))

CommitBatcher.commit = acknowledge_actions_at_once
main()
"""


def crash_run(tmp_path, kills):
    command = ["crashes", f"--kills={kills}", "--store=sqlite", f"--failures={tmp_path}"]
    return CliRunner().invoke(app, command, catch_exceptions=False)


def test_a_tiny_run_passes(tmp_path):
    run = crash_run(tmp_path, 1)
    assert run.exit_code == 0, run.output
    assert re.search(r"sqlite: 1 kills, [1-9]\d+ actions checked, 0 rounds failed", run.output)


def test_a_lost_action_fails_it(tmp_path, monkeypatch):
    monkeypatch.setattr("tests.soak.crashes.Server", lambda *at, warm: Server(*at, program=("-c", HASTY)))
    run = crash_run(tmp_path, 2)
    assert run.exit_code == 1
    # A player holds signed lines that the server has lost, and has perhaps written others in their place.
    assert "log ends at" in run.output or "doesn't match its content and the line before" in run.output
    assert (tmp_path / "sqlite-0" / "matches.db").exists()
