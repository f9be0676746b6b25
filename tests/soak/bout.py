"""One match of a soak: played by bots, checked after every event, and then verified from its logs."""

from contextlib import suppress
from random import Random

import jsonpatch

import tactics
from tactics.application.bots.registry import BUILT_IN
from tactics.application.bots.turns import BotTask, bot_request
from tactics.application.content.registry import GAMES
from tactics.application.verification.replay import replay_events
from tactics.domain.canonical_json import plain
from tactics.domain.context import CORE_FACTS
from tactics.domain.match import Match
from tactics.domain.snapshots import restore_snapshot, take_snapshot
from tactics.projections import views
from tactics.projections.logs import SeatLogWriter, seal
from tests.helpers import as_file
from tests.schemas import check
from tests.soak.invariants import INVARIANTS
from tests.soak.openings import OPENINGS

RANDOM_SHARES = (0, 0.25, 1)
"""Of a seat's actions, those that `random` picks and not `greedy`. A mix gets far, and into odd corners."""
LENGTHS = {40: 12, 100: 7, 600: 1}
"""After how many events a seat concedes, with the odds. Sigil's matches are short enough to play out."""
RELOADS = 0.05
"""The chance, at each event, that play goes on from a snapshot. What it left out would fail the replay."""
QUESTIONS = 0.1
"""The chance that a seat asks about its action first, which must not fail."""


class Bout:
    def __init__(self, game, seed):
        self.game, self.seed = game, seed
        self.lines = []
        """The full log so far."""
        self._chance = Random(f"{game} {seed}")
        self._check = INVARIANTS[game]()

    def run(self):
        self._open()
        self._play()
        self._verify()

    def log(self, result=None):
        return [*self.lines, seal(self.lines[-1], result)]

    def _open(self):
        match = OPENINGS[self.game](self._chance, self.seed)
        self._writers = {seat: SeatLogWriter(seat) for seat in (*match.seats, "watcher")}
        self._told = {seat: [] for seat in self._writers}
        for self._live, event in replay_events(match.log()):
            if event is self._live.opened:
                self._live.watch(self._writers)
            self._take_in(event)

    def _play(self):
        chance = self._chance
        shares = {seat: chance.choice(RANDOM_SHARES) for seat in self._live.game.seats}
        [length] = [2000] if self.game == "sigil" else chance.choices(list(LENGTHS), LENGTHS.values())
        while not (live := self._live).result:
            seat, ms = chance.choice(live.to_act), live.ms + chance.randrange(2000)
            if not live.expire(ms):
                bot = BUILT_IN["random" if chance.random() < shares[seat] else "greedy"]
                action = bot(live.game, plain(self._writers[seat].view), BotTask.of(live, seat).dice)
                if chance.random() < QUESTIONS:
                    self._ask_about(seat, action)
                live.act(
                    seat, action if live.version < length else {"do": "concede"}, ms, bot_request(live, seat)
                )
            [event] = live.collect_events()
            self._take_in(event)
            if not live.result and chance.random() < RELOADS:
                self._reload()

    def _ask_about(self, seat, action):
        if self.game == "sigil":
            question = {"ask": "forecast"}
        elif action["do"] == "use_skill":
            question = {"ask": "forecast"} | {key: action[key] for key in action if key != "do"}
        else:
            ask = self._chance.choice(["reach", "danger", "red", "skills", "gear", "ground"])
            question = {"ask": ask, "unit": action.get("unit", 1)}
        with suppress(tactics.Refusal):
            check(self.game, "answer", views.answer(self._live, seat, question))

    def _take_in(self, event):
        live = self._live
        self.lines.append(event.line())
        for seat, writer in self._writers.items():
            self._told[seat] += plain(writer.tell(live, event))
        if event.type == "acted":
            told = {fact["fact"] for fact in event.facts}
            assert told.intersection(CORE_FACTS) <= {"ended"}, "a game's fact would pass through the fog"
        if not live.absent:
            assert bool(live.to_act) != bool(live.result)
            self._check(live, event, {seat: each.view["position"] for seat, each in self._writers.items()})

    def _reload(self):
        if snapshot := take_snapshot(self._live):
            self._live = Match.open(self._live.opened, self._live.game)
            restore_snapshot(self._live, plain(snapshot))
            self._live.watch(self._writers)
            assert views.view(self._live, "watcher") == plain(self._writers["watcher"].view)

    def _verify(self):
        """Telling the story and drawing the board need only not fail."""
        result, kit = views.result(self._live), GAMES[self.game]
        report = tactics.replay(as_file(self.log(result)))
        assert (report.verdict, report.result) == ("verified", result), report.reason
        check(self.game, "log", *self.log(result))
        for seat, (first, *rest) in self._told.items():
            check(self.game, "seat-log", first, *rest)
            report = tactics.replay(as_file([first, *rest]))
            assert (report.verdict, report.result) == ("intact", result), report.reason
            view = first["view"]
            for line in rest:
                jsonpatch.apply_patch(view, line.get("patch", []), in_place=True)
                kit.narrator.sentences(line.get("facts", []), view)
            assert view == views.view(self._live, seat)
            check(self.game, "view", view)
            self._live.game.draw_with_tables(view)
