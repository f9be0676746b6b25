"""`tactics`, with the time and each new match's secret read from a file in its home, for twin matches.

A secret's last byte bears on nothing but the order of b's deck in Sigil.
"""

import json

from tactics.application.installation.home import home
from tactics.application.referee import first_event
from tactics.cli.main import main
from tactics.domain import dice
from tactics.server.runtime.arrivals import QueuedAction
from tactics.server.runtime.heartbeat import Heartbeat

FUTURE = 2**42


def pinned(name):
    return json.loads((home() / "pins.json").read_text())[name]


async def now(heartbeat):
    return heartbeat.time


if __name__ == "__main__":
    derive = dice.derive
    dice.derive = lambda secret, purpose: derive(secret if "deck/b" in purpose else secret[:-1], purpose)
    first_event.draw = lambda *_: pinned("secret")
    Heartbeat.time, Heartbeat.now, Heartbeat.beat = (
        property(lambda _: FUTURE + pinned("ms")),
        now,
        now,
    )  # so no outages
    QueuedAction.judged_at = lambda action, _seat: action.at  # without the CPU time of its sender
    main()
