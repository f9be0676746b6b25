"""Faults that a request's id sets off, in this process or, as a `Server`'s `program`, in a server's."""

from tactics.application.matches.blocking_runtime import Runtime, run_blocking
from tactics.application.matches.service import MatchService
from tactics.application.storage.store import Store
from tactics.domain.match import Match

PROGRAM = (__file__,)
CRASH = "crash"
"""The rules raise, after they have changed the state."""
OVERTAKEN, TWIN = "overtaken", "twin"
"""Between the check and the commit another writer has seat a pick the Mage: as `rival`, or as `twin` too."""


def install(patch):
    act, write, overtaken = Match.act, Store.write, set()

    def crashing(match, seat, action, ms, request, *more):
        act(match, seat, action, ms, request, *more)
        if request == CRASH:
            raise ZeroDivisionError

    def overtaking(store, commits, *more):
        for event in (event for commit in commits for event in commit.events):
            request, match = getattr(event, "request", None), event.originator_id
            if request in (OVERTAKEN, TWIN) and match not in overtaken:
                overtaken.add(match)
                is_online = store.history(match, -1, 0)[0].hosting is not None
                rival = MatchService(match, Runtime(store), is_online=is_online)
                mage, own = {"do": "pick", "hero": "Mage"}, TWIN if request == TWIN else "rival"
                run_blocking(rival.act("a", mage, own, check=lambda live: None))
        write(store, commits, *more)

    patch(Match, "act", crashing)
    patch(Store, "write", overtaking)


if __name__ == "__main__":
    from tactics.cli.main import main

    install(setattr)
    main()
