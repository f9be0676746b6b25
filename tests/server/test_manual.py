"""The page on running a server keeps up with the server."""

import re
from pathlib import Path

from tactics.server.settings import Limits


def test_every_limit_is_listed_with_its_default():
    page = (Path(__file__).parents[2] / "docs" / "server.md").read_text("utf-8")
    listed = {name: int(default) for name, default in re.findall(r"^\| `(\w+)` \| (\d+) \|", page, re.M)}
    assert listed == Limits().model_dump()
