"""The tutorial, block by block, in an empty folder and a Python environment of its own."""

import os
import re
import subprocess
import sysconfig
import venv
from contextlib import closing
from pathlib import Path

import pytest

from tests import ROOT
from tests.server.stage import Server

TUTORIAL = ROOT / "docs" / "guides" / "write-a-game.md"


@pytest.fixture(autouse=True)
def _own_python(tmp_path, monkeypatch):
    """It sees the packages of this environment, and installs into its own, with no network."""
    folder = tmp_path / "env"
    venv.create(folder)
    [packages] = folder.glob("lib/*/site-packages")
    (packages / "outer.pth").write_text(f"import site; site.addsitedir({sysconfig.get_path('purelib')!r})")
    command = folder / "bin" / "tactics"
    command.write_text(f"#!{folder}/bin/python\nfrom tactics.cli.main import main\nmain()\n")
    command.chmod(0o755)
    monkeypatch.setenv("PATH", str(folder / "bin"), prepend=os.pathsep)
    for name, value in ("PIP_NO_INDEX", "1"), ("PIP_NO_BUILD_ISOLATION", "0"), ("no_proxy", "127.0.0.1"):
        monkeypatch.setenv(name, value)  # for pip, 0 turns isolation off
    (tmp_path / "empty").mkdir()
    monkeypatch.chdir(tmp_path / "empty")
    monkeypatch.setenv("TACTICS_SERVER_PYTHON", str(folder / "bin" / "python"))


def shell(code):
    run = subprocess.run(["sh", "-ec", code], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    return run.returncode, run.stdout


def follow(text, url=""):
    for before, language, code in re.findall(r"(.*?)```(\w+)\n(.*?)```", text, re.S):
        if language == "python":
            Path(re.findall(r"`(\S+\.py)`", before)[-1]).write_text(code)
        elif language == "sh":
            status, said = shell(code)
            assert status == 0, said
        else:
            for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", code, re.M):
                _, said = shell(command.replace("http://127.0.0.1:8000", url))
                assert [line.rstrip() for line in said.splitlines()] == shown.splitlines(), command


@pytest.mark.slow
def test_it_goes_from_an_empty_folder_to_an_audited_online_match(home):
    local, online = TUTORIAL.read_text("utf-8").split("Run `tactics serve`")
    follow(local)
    with closing(Server(home, home / "matches.db")) as server:
        follow(online, server.start().url)

    rules = Path("spoof/spoof.py")
    rules.write_text(rules.read_text().replace('context.tell(seat, "hid"', 'context.announce("hid"'))
    status, said = shell("tactics game check spoof --matches 1")
    assert (status, "secrets failed" in said, "`context.tell`" in said) == (1, True, True), said
