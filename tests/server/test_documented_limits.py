"""The page on running a server keeps up with the server."""

import re

from tactics.server.settings import Limits
from tests import ROOT


def test_every_limit_is_listed_with_its_default():
    page = (ROOT / "docs/reference/server.md").read_text("utf-8")
    listed = {name: int(default) for name, default in re.findall(r"^\| `(\w+)` \| (\d+) \|", page, re.M)}
    assert listed == Limits().model_dump()
