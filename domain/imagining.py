"""A match that begins from one seat's view, with all that the view hides drawn afresh."""

from typing import Any, cast

from pydantic import Field

from tactics.domain.canonical_json import Json, plain
from tactics.domain.clocks import Clocks
from tactics.domain.errors import BadInput
from tactics.domain.events import Opened
from tactics.domain.match import Match


class Imagined(Opened):
    """Its first event. It is never stored: a better sampler would give another state."""

    view: Any = Field(exclude=True)
    lines: Any = Field(exclude=True)
    """The seat's log, or None."""
    joins: Any = Field(exclude=True)


class ImaginedMatch(Match):
    def begin(self) -> None:
        opened, game = cast("Imagined", self.opened), self.game
        view = plain(opened.view)  # the state may keep parts of it, and change them
        self.joined = {each.seat: each for each in opened.joins}
        for seating in self.seating.values():
            seating.vacant = False
        self.context.dice.nonces = [each.nonce for each in opened.joins]
        if opened.lines is None:
            self.state = game.resample(view, self.context)
        else:
            self.state = game.resample_with_log(view, opened.lines, self.context)
        if self.state is None:
            raise BadInput(f"The game {opened.game} can't sample what this view hides: see `Game.resample`.")
        self.forfeited = dict(view.get("forfeited", {}))
        if not game.in_setup(self.state):
            self.setup_clocks = None
        if (clocks := self.clocks) and view["clock"]:
            _set_clocks(clocks, view["clock"], self.to_act)
            self.ms = max([clocks.switched, *clocks.running.values()])


def _set_clocks(clocks: Clocks, shown: Json, to_act: list[str]) -> None:
    clocks.left, clocks.switched = dict(shown["left"]), shown["since"]
    running = dict.fromkeys(to_act, shown["since"]) if shown["running"] else {}
    clocks.running = dict(shown.get("all_running", running))
