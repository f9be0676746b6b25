"""`tactics`, with a referee who cheats in a match whose label names a trick. A `Server`'s `program`."""

PROGRAM = (__file__,)
JUMP = 25_000
"""Milliseconds that a fast clock charges for each action."""


def trick(match):
    return match.opened.hosting.label


def corrupt():
    from tactics.application.matches import downtime
    from tactics.application.matches.live import LiveMatch
    from tactics.domain.errors import Refusal
    from tactics.domain.match import Match
    from tactics.projections import logs, views
    from tactics.server.seat_access import SeatAccess

    terms, view, join, act, answer = views.terms, views.view, Match.join, LiveMatch.act, SeatAccess.act

    def false_terms(match):
        lies = {"other commitment": {"commitment": "c" * 64}, "other clock": {"options": {"clock": 9999}}}
        return terms(match) | lies.get(trick(match), {})

    def false_view(match, seat):
        seen = view(match, seat)
        if trick(match) == "no fog for blue" and seat == "blue":
            seen["position"] = view(match, "watcher")["position"]
        if trick(match) == "other nonces at the end" and match.result:
            seen["dice"]["nonces"] = ["00", "11"]
        if trick(match) == "other secret at the end" and match.result:
            seen["dice"]["secret"] = "5" * 64
        return seen

    def false_join(self, seat, player, nonce, bot=None, **online):
        nonce = "00" if trick(self) == "other nonce" else nonce
        player = player.model_copy(update={"name": "Mallory"}) if trick(self) == "other name" else player
        join(self, seat, player, nonce, bot, **online | ({"key": None} if trick(self) == "no key" else {}))

    def slow_act(self, *arguments):
        clocks, fast = self.match.clocks, trick(self.match) == "fast clock"
        if fast and clocks.running and not self.match.setup_clocks:
            self.ms, self.waited = self.match.ms + JUMP, 0
        if trick(self.match) == "no end to a turn" and arguments[2] == {"do": "end_turn"}:
            raise Refusal("bad_action", "Not today.")
        reply = act(self, *arguments)
        if fast:
            self.expire(self.ms + JUMP)
        return reply

    async def false_answer(self, sent, arrival):
        if await self.read(lambda live: trick(live.match)) == "deaf":
            return {"request": sent.request, "n": 99, "facts": []}
        return await answer(self, sent, arrival)

    # A busy machine's stall would be credited as downtime, and move the lines that tests count on.
    downtime.uncredited_outages = lambda live, outages: []
    views.terms, logs.shared_view, SeatAccess.act = false_terms, false_view, false_answer
    Match.join, LiveMatch.act = false_join, slow_act


if __name__ == "__main__":
    from tactics.cli.main import main

    corrupt()
    main()
