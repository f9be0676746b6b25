"""Whether a seat's choice still stands after another event. The referee and the audit share this rule."""

from collections.abc import Container

from tactics.domain.events import Acted, Event, TimedOut


def keeps_choice_fresh(event: Event, seat: str, before: Container[str], after: Container[str]) -> bool:
    """True for a move of another seat that was to act with this one. `before` and `after` are `to_act`."""
    is_anothers_move = isinstance(event, Acted | TimedOut) and event.seat != seat and event.seat in before
    return is_anothers_move and seat in before and seat in after
