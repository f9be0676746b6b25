"""`tactics`, with a referee who cheats in a match whose label names a trick. A `Server`'s `program`."""

PROGRAM = (__file__,)
JUMP = 25_000
"""Milliseconds that a fast clock charges for each action."""


def trick(match):
    return match.opened.hosting.label


def corrupt():
    from tactics.hosting.hosted import Hosted
    from tactics.projections import logs, views
    from tactics.server.visits import Visit

    terms, view, join, act, answer = views.terms, views.view, Hosted.join, Hosted.act, Visit.act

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

    def false_join(self, place, token, name, nonce, key, fixed):
        nonce = "00" if trick(self.live) == "other nonce" else nonce
        name = "Mallory" if trick(self.live) == "other name" else name
        join(self, place, token, name, nonce, None if trick(self.live) == "no key" else key, fixed)

    def slow_act(self, *arguments):
        clocks, fast = self.live.clocks, trick(self.live) == "fast clock"
        if fast and clocks.running and not self.live.setup_clocks:
            self.ms = self.live.ms + JUMP
        line = act(self, *arguments)
        if fast:
            self.expire(self.ms + JUMP)
        return line

    async def false_answer(self, sent):
        if await self.table.read(lambda hosted: trick(hosted.live)) == "deaf":
            return {"request": sent.request, "n": 99, "facts": []}
        return await answer(self, sent)

    # A busy machine's stall would be credited as downtime, and move the lines that tests count on.
    arrive = Hosted.arrive
    Hosted.arrive = lambda self, now, outages: arrive(self, now, [])
    views.terms, logs.shared_view, Visit.act = false_terms, false_view, false_answer
    Hosted.join, Hosted.act = false_join, slow_act


if __name__ == "__main__":
    from tactics.cli.main import main

    corrupt()
    main()
