"""What the holder of a token can do at a table, over HTTP and a socket alike."""

import hmac
from contextlib import suppress

from tactics.domain.canonical import Json, canonical
from tactics.domain.errors import Refusal, quoted
from tactics.domain.events import Proof
from tactics.domain.game import WATCHER
from tactics.hosting.hosted import Hosted
from tactics.hosting.passes import hashed, opens
from tactics.hosting.records import read_line, read_places
from tactics.projections import views
from tactics.projections.verdicts import BadLog
from tactics.reports import attempted
from tactics.server.bodies import Act
from tactics.server.feed import Pass
from tactics.server.hall import Hall
from tactics.server.rounds import rouse_bots
from tactics.server.table import Table
from tactics.store import StoreError


def is_operator(hall: Hall, token: str | None) -> bool:
    return token is not None and hmac.compare_digest(hashed(token), hashed(hall.operator_token))


async def identify(hall: Hall, table: Table, token: str | None) -> Pass:
    if is_operator(hall, token):
        return Pass(WATCHER, operator=True)
    if token is None:
        if (await table.read(lambda hosted: views.terms(hosted.live)))["watchers"]:
            return Pass(WATCHER)
        raise Refusal("no_token", "This match is not open to watchers. Send your seat's token.")
    for place in await hall.desk.call(read_places, table.id):
        if opens(token, place.token):
            with suppress(StoreError, BadLog):  # reading needs no write, and says for itself what is wrong
                await table.greet(place.seat)
            return Pass(place.seat, place.reinvited)
    await table.read(lambda hosted: None)  # to say so if it is the match that is wrong
    raise Refusal("bad_token", "That token opens no seat of this match.")


class Visit:
    def __init__(self, hall: Hall, table: Table, holder: Pass) -> None:
        self.hall = hall
        self.table = table
        self.holder = holder
        self.seat = holder.seat

    async def begin_reading(self) -> None:
        """Brings the feed up to date for this seat."""
        await self._note_watching()
        await self.table.read(self._check, watched=self.seat == WATCHER)

    async def view(self) -> Json:
        await self._note_watching()
        return await self.table.read(lambda hosted: views.view(self._check(hosted).live, self.seat))

    async def actions(self) -> list[Json]:
        return await self.table.read(lambda hosted: views.actions(self._check(hosted).live, self.seat))

    async def ask(self, question: Json) -> Json:
        await self._note_watching()
        try:
            answer = await self.table.read(lambda it: views.answer(self._check(it).live, self.seat, question))
        except Refusal as refusal:
            self._note(attempted("question", question, refusal))
            raise
        self._note(attempted("question", question, answer))
        return answer

    async def act(self, sent: Act) -> Json:
        seat, table = self.own_seat(), self.table
        misplaced = await self._misplaced(sent.proof)

        def play(hosted: Hosted) -> Json | int:
            self._check(hosted)
            if (n := hosted.requests.get((seat, sent.request))) is not None:
                return n
            if misplaced:
                raise Refusal("bad_proof", "The proof names a line that is not in your seat log.")
            return hosted.act(seat, sent.request, sent.action, sent.at, sent.proof)

        try:
            line = await table.run(play, {"seat": seat, "action": sent.action})
        except Refusal as refusal:
            self._note(attempted("action", sent.action, refusal))
            raise
        rouse_bots(self.hall, table)
        if isinstance(line, int):
            line = await self.hall.desk.call(read_line, table.id, seat, line)
            if canonical(line["action"]) != canonical(sent.action):
                raise Refusal("request_reused", f"The request {quoted(sent.request)} was another action's.")
        return {"request": sent.request, "n": line["n"], "facts": line["facts"]}

    def own_seat(self) -> str:
        if self.seat == WATCHER:
            raise Refusal("seats_only", "That needs a seat's token.")
        return self.seat

    async def _misplaced(self, proof: Proof | None) -> bool:
        if not proof:
            return False
        feed = self.table.feed
        if proof.n > feed.heads.get(self.seat, -1) or not feed.admits(self.holder):
            await self.begin_reading()
        return await feed.hash_at(self.holder, proof.n) != proof.hash

    def _check(self, hosted: Hosted) -> Hosted:
        self.table.feed.check(self.holder)
        return hosted

    async def _note_watching(self) -> None:
        if self.holder.operator and not await self.table.read(lambda hosted: hosted.live.result):
            await self.table.run(lambda hosted: hosted.look("watched", "through the server"))

    def _note(self, attempt: Json) -> None:
        feed = self.table.feed
        if self.seat != WATCHER and feed.admits(self.holder):
            self.hall.note_attempt(self.table.id, self.seat, {"at": feed.heads.get(self.seat)} | attempt)
