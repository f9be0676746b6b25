"""Every pair of bots plays on the same seeds, with sides swapped."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, cycle
from pathlib import Path
from typing import NamedTuple

from tactics.application.arena.ratings import ratings
from tactics.application.bots.batches import map_on_cores, seeded_match
from tactics.application.bots.specs import BotPath
from tactics.application.content.tables import build_game, tables
from tactics.application.referee.match_handle import new
from tactics.application.referee.new_match import local_start
from tactics.domain.canonical_json import Json
from tactics.domain.events import LONGEST_NAME
from tactics.projections.story import winners


class Entrant(NamedTuple):
    label: str
    bot: str | BotPath


class Pairing(NamedTuple):
    seed: int
    bots: tuple[int, ...]
    """Indexes of the bots, which take the game's sides in turn. One plays alone if there is one side."""


class Outcome(NamedTuple):
    pairing: Pairing
    winners: set[int]
    is_finished: bool


class RoundRobin:
    def __init__(
        self, game: str, entrants: Sequence[Entrant], options: Json, data: Path | None, out: Path | None
    ) -> None:
        start, _ = local_start(game, {"options": options, "data": data})
        teams = build_game(game, tables(game, start.edits), start.setup["options"]).teams
        self.sides = [list(seats) for seats in teams.values()] if teams else [[seat] for seat in start.seats]
        self.labels = _labels([each.label for each in entrants])
        self._bots = [each.bot for each in entrants]
        self._game, self._options, self._data, self._out = game, options, data, out

    def pairings(self, matches: int, seed: int) -> list[Pairing]:
        """Enough to compare each pair `matches` times."""
        bots = range(len(self._bots))
        if len(self.sides) == 1:
            return [Pairing(seed + number, (bot,)) for number in range(matches) for bot in bots]
        return [
            Pairing(seed + number // 2, pair[::-1] if number % 2 else pair)
            for number in range(matches)
            for pair in combinations(bots, 2)
        ]

    def play(self, pairings: list[Pairing], jobs: int | None) -> Iterator[Outcome]:
        return map_on_cores(self._play_one, pairings, jobs)

    def standings(self, outcomes: Iterable[Outcome]) -> Json:
        """The `bots`, best first, and each of their `pairs`."""
        outcomes, everyone = list(outcomes), range(len(self._bots))
        wins, draws = Counter[tuple[int, int]](), Counter[tuple[int, int]]()
        for first, second, won in self._meetings(outcomes):
            if (first in won) == (second in won):
                draws.update([(first, second), (second, first)])
            else:
                wins[(first, second) if first in won else (second, first)] += 1

        def record(bot: int, rivals: Sequence[int]) -> Json:
            return {
                "wins": sum(wins[bot, rival] for rival in rivals),
                "draws": sum(draws[bot, rival] for rival in rivals),
                "losses": sum(wins[rival, bot] for rival in rivals),
            }

        rated = ratings([[wins[i, j] + draws[i, j] / 2 for j in everyone] for i in everyone])
        order, labels = sorted(everyone, key=lambda bot: -rated[bot].rating), self.labels
        return {
            "played": len(outcomes),
            "unfinished": sum(not outcome.is_finished for outcome in outcomes),
            "bots": [{"bot": labels[i], **record(i, everyone), **rated[i]._asdict()} for i in order],
            "pairs": [
                {"bot": labels[i], "against": labels[j], **record(i, [j])} for i, j in combinations(order, 2)
            ],
        }

    def _meetings(self, outcomes: list[Outcome]) -> Iterator[tuple[int, int, set[int]]]:
        """Two bots, and who won. Bots that play alone meet by their results on the same seed."""
        if len(self.sides) > 1:
            yield from ((each.pairing.bots[0], each.pairing.bots[1], each.winners) for each in outcomes)
            return
        count = len(self._bots)
        for start in range(0, len(outcomes), count):
            won = {bot for each in outcomes[start : start + count] for bot in each.winners}
            yield from ((first, second, won) for first, second in combinations(range(count), 2))

    def _play_one(self, pairing: Pairing) -> Outcome:
        seated = {seat: bot for side, bot in zip(self.sides, cycle(pairing.bots)) for seat in side}
        with seeded_match(pairing.seed):
            match = new(
                self._game,
                seed=pairing.seed,
                options=self._options,
                data=self._data,
                bots={seat: self._bots[bot] for seat, bot in seated.items()},
                names={seat: self.labels[bot][-LONGEST_NAME:] for seat, bot in seated.items()},
            )
        if self._out:
            match.export(self._out / self._file_name(pairing, match.log()[-1]["hash"]))
        result = match.result
        return Outcome(pairing, {seated[seat] for seat in winners(result)} if result else set(), bool(result))

    def _file_name(self, pairing: Pairing, last_hash: str) -> str:
        """The hash keeps it from replacing a different log of an earlier run."""
        names = (f"{bot + 1}.{re.sub(r'[^A-Za-z0-9]+', '_', self.labels[bot])[-40:]}" for bot in pairing.bots)
        return f"{self._game}-{pairing.seed}-{'-vs-'.join(names)}-{last_hash[:8]}.jsonl"


def _labels(names: list[str]) -> list[str]:
    """A bot that is given again is `NAME#2`, and so on."""
    earlier = (names[:index].count(name) for index, name in enumerate(names))
    return [f"{name}#{count + 1}" if count else name for name, count in zip(names, earlier, strict=True)]
