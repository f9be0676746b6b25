"""`tactics`, with the time and each new match's secret read from a file in its home, for twin matches.

A secret's last byte bears on nothing but the order of b's deck in Sigil.
"""

import json

from tactics import opening
from tactics.cli.main import main
from tactics.domain import dice
from tactics.home import home
from tactics.server.pulse import Pulse

FUTURE = 2**42


def pinned(name):
    return json.loads((home() / "pins.json").read_text())[name]


async def now(pulse):
    return pulse.time


if __name__ == "__main__":
    derive = dice.derive
    dice.derive = lambda secret, purpose: derive(secret if "deck/b" in purpose else secret[:-1], purpose)
    opening._draw = lambda *_: pinned("secret")
    Pulse.time, Pulse.now, Pulse.beat = property(lambda _: FUTURE + pinned("ms")), now, now  # so no outages
    main()
