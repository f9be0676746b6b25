"""The match aggregate, and the one fold that serves play, loading and replay."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, cast
from weakref import WeakMethod

from tactics.domain.actions import Concede, action_models, read_action
from tactics.domain.aggregate import Aggregate
from tactics.domain.canonical_json import (
    Json,
    canonical,
    checked_copy,
    digest,
    first_difference,
    is_same_json,
    is_surely_storable,
    link,
    plain,
)
from tactics.domain.clocks import Clocks
from tactics.domain.context import Audience, Context
from tactics.domain.dice import Dice, OutOfRolls, commitment
from tactics.domain.errors import BadInput, Divergence, LimitExceeded, Refusal, unknown
from tactics.domain.events import (
    Acted,
    Awarded,
    Credited,
    FoldedEvent,
    Intervention,
    Joined,
    Looked,
    Opened,
    Player,
    Reinvited,
    Rejoined,
    TimedOut,
    Voided,
    read_event,
)
from tactics.domain.game import AnyGame, Rules
from tactics.domain.result import NO_SHOW, Result
from tactics.domain.seat_state import SeatState


class Match(Aggregate):
    """Commands record an event; `fold` takes a recorded one. Both go through `_advance`."""

    def __init__(self, opened: Opened, game: AnyGame) -> None:
        self.opened = opened
        self.game = game
        self.head = opened.hash
        secret = bytes.fromhex(opened.secret)
        self.commitment = commitment(secret)
        self.ms = 0
        self.result: Result | None = None
        self.forfeited: dict[str, str] = {}
        """Why each seat that is out of the match left it: `conceded` or `time`."""
        self.joined: dict[str, Joined] = {}
        self.seating = {seat: SeatState() for seat in game.seats}
        self.acts = dict.fromkeys(game.seats, 0)
        self.watched_at: int | None = None
        """When the operator last watched."""
        self.witnessed: dict[str, list[Json]] = {}
        """What each watched seat saw of the latest event."""
        setup = opened.setup
        self.play_clocks, self.setup_clocks = (
            Clocks(dict.fromkeys(game.seats, seconds * 1000)) if seconds else None
            for seconds in (setup.clock, setup.setup_clock)
        )
        self.join_clocks: Clocks | None = None
        """In a season's match, until every seat has joined."""
        if opened.hosting and (season := opened.hosting.season):
            left = dict.fromkeys(game.seats, season.join_clock * 1000)
            self.join_clocks = Clocks(left, running=dict.fromkeys(game.seats, 0), together=True)
            if self.setup_clocks:
                self.setup_clocks.together = True
        self.context = Context(Dice(secret, setup.rolls, setup.world))
        self.state: Any = None
        """None until the game starts."""
        self._actions = action_models(type(game))
        self.begin()

    def begin(self) -> None:
        """Makes the first state, unless that must wait until every seat has joined."""
        if (position := self.opened.setup.position) is not None:
            self.state = self.game.load(position, self.context)
        elif self.game.starts_before_joining:
            self.state = self.game.start(self.context)

    @property
    def clocks(self) -> Clocks | None:
        """Those in force: any join clocks, then the setup clocks until the game has been set up."""
        return self.join_clocks or self.setup_clocks or self.play_clocks

    @property
    def absent(self) -> list[str]:
        if len(self.joined) == len(self.acts):
            return []
        return [seat for seat in self.game.seats if seat not in self.joined]

    @property
    def to_act(self) -> list[str]:
        return [] if self.result or self.absent else list(self.game.to_act(self.state))

    def watch(self, seats: Iterable[str]) -> None:
        """Keep `witnessed` for these seats from now on. A bare replay skips that work."""
        if (witnessed := {seat: list[Json]() for seat in seats}).keys() != self.witnessed.keys():
            self.witnessed = witnessed
            self.context.listener = _weakly(self._witness) if witnessed else None

    # Commands

    def join(self, seat: str, player: Player, nonce: str, bot: str | None = None, **online: object) -> None:
        named = {"name_digest": player.digest(), "private": player.model_dump()}
        self.record("joined", seat=seat, nonce=nonce, bot=bot, **named, **online)

    def act(
        self, seat: str, action: Json, ms: int, request: str, proof: Json | None = None, waited: int = 0
    ) -> None:
        if not is_surely_storable(canonical(action)):
            read_action(self._actions, action)  # its model may have better words for the fault
            checked_copy(action, "That action", partial(Refusal, "bad_action"))
        self.record(
            "acted", seat=seat, ms=ms, waited=waited or None, request=request, action=action, proof=proof
        )

    def expire(self, ms: int, now: int = 0) -> bool:
        """Records the first time-out that is due by `ms`. If the rest play on, another may follow.

        Their clocks then start no earlier than `now`, when a server tells them that it is their turn.
        """
        clocks = self.clocks
        if not (clocks and (late := clocks.late(ms))):
            return False
        may_go_on = self.game.defines("on_forfeit") and clocks is self.play_clocks
        self.record("timed_out", seat=late, ms=max(self.ms, clocks.deadline or 0, now if may_go_on else 0))
        return True

    def record(self, kind: str, **inputs: object) -> None:
        """Any event that the fold acts on. An input that is None is left out."""
        line: Json = {"n": self.version + 1, "type": kind}
        line |= {key: value for key, value in inputs.items() if value is not None}
        event = cast("FoldedEvent", read_event(self.id, line | {"facts": [], "check": "", "hash": ""}))
        try:
            line |= {"facts": plain(self._advance(event)), "check": self.checksum()}
        except OverflowError:
            raise _too_large() from None
        except BadInput as error:
            if kind == "acted" and type(error) is BadInput:  # its words could name a secret
                raise RuntimeError("The rules found fault with their own state.") from error
            raise
        # Nothing else has the event yet, so it is finished in place and not copied.
        vars(event).update(facts=line["facts"], check=line["check"], hash=link(self.head, line))
        self.version, self.head = event.originator_version, event.hash
        self.pending_events.append(event)

    def copy(self) -> "Match":
        """One that goes on exactly as this one would. It has no pending events, and watches no seat."""
        twin = self.shallow_copy()
        twin.context, twin.witnessed = Context(self.context.dice.copy()), {}
        twin.state = None if self.state is None else self.game.copy_state(self.state, twin.context)
        twin.forfeited, twin.joined, twin.acts = self.forfeited.copy(), self.joined.copy(), self.acts.copy()
        twin.seating = {seat: replace(each) for seat, each in self.seating.items()}
        twin.play_clocks, twin.setup_clocks, twin.join_clocks = (
            each and each.copy() for each in (self.play_clocks, self.setup_clocks, self.join_clocks)
        )
        return twin

    # The fold

    def fold(self, event: Any) -> None:
        """Plays a recorded event again. After a `Divergence` this match is of no further use."""
        if type(event) is Opened:
            raise Divergence("type", event.type, "a refusal: The match is open already.")
        try:
            facts = self._advance(event)
            is_as_recorded, check = is_same_json(facts, event.facts), self.checksum()
        except Refusal as refusal:
            field, asked = ("action", event.action) if isinstance(event, Acted) else ("type", event.type)
            raise Divergence(field, asked, f"a refusal ({refusal.code}): {refusal}", refusal) from None
        except OutOfRolls as lack:
            raise Divergence("facts", event.facts, f"none: {lack}") from None
        except LimitExceeded:
            raise
        except OverflowError:
            raise _too_large() from None
        except Exception as error:
            raise Divergence("facts", event.facts, f"a failure: {error!r}") from error
        if not is_as_recorded:
            raise Divergence(*first_difference("facts", event.facts, plain(facts)))
        # `Voided` and `Looked` have no check if they were recorded while the match couldn't be refolded.
        if check != event.check and (event.check or type(event) not in (Voided, Looked)):
            raise Divergence("check", event.check, check)
        self.version, self.head = event.originator_version, event.hash

    def _advance(self, event: FoldedEvent) -> list[Json]:
        """Checks the event's inputs, applies them, and returns the facts that followed."""
        if self.result:
            raise Refusal("match_over", "The match is over.")
        if (seat := getattr(event, "seat", None)) is not None and seat not in self.acts:
            raise Refusal("unknown_seat", unknown("seat", seat, self.game.seats))
        context = self.context
        context.facts, context.steps = [], 0
        if context.notes:
            context.notes = []
        context.dice.next_event()
        for seat in self.witnessed:
            self.witnessed[seat] = []
        match event:
            case Acted():
                self._acted(event)
            case Joined():
                self._joined(event)
            case TimedOut():
                self._timed_out(event)
            case Rejoined():
                self._rejoined(event)
            case Intervention():
                self._intervened(event)
        return context.facts

    def _joined(self, event: Joined) -> None:
        if event.seat in self.joined:
            raise Refusal("seat_taken", f"Seat {event.seat} is taken.")
        fixed = self.opened.hosting.names if self.opened.hosting else {}
        if fixed.get(event.seat, event.name_digest) != event.name_digest:
            raise Refusal("name_fixed", f"The operator fixed another name for seat {event.seat}.")
        if self.join_clocks and (event.ms is None or self.join_clocks.late(event.ms)):
            raise Refusal("out_of_time", "The deadline for joining has passed.")
        if event.ms is not None:
            self._check_time(event.ms)
            self.ms = event.ms
        self.joined[event.seat] = event
        self._seat(event)
        self._announce("joined", seat=event.seat)
        if self.join_clocks:
            self.join_clocks.switch(self.absent, self.ms)
        if not self.absent:
            self.join_clocks = None
            self.context.dice.nonces = [self.joined[seat].nonce for seat in self.game.seats]
            if self.state is None:
                self._start()
            self.game.on_all_joined(self.state, self.context)
            self._settle(self.game.result(self.state))

    def _start(self) -> None:
        """Facts are witnessed afterwards, since there is no state to judge them by until then."""
        context, listener = self.context, self.context.listener
        stated: list[tuple[Json, Audience]] = []
        context.listener = lambda fact: stated.append((fact, context.audience))
        self.state, context.listener = self.game.start(context), listener
        if self.state is None:
            raise TypeError("`start` must return the first state.")
        for fact, context.audience in stated:
            self._witness(fact)

    def _rejoined(self, event: Rejoined) -> None:
        if event.seat not in self.joined or not self.seating[event.seat].vacant:
            raise Refusal("seat_taken", f"Seat {event.seat} has not been given a new invite.")
        self._seat(event)
        self._announce("rejoined", seat=event.seat)

    def _seat(self, event: Joined | Rejoined) -> None:
        seating = self.seating[event.seat]
        seating.key, seating.vacant = event.key, False

    def _acted(self, event: Acted) -> None:
        seat, ms = event.seat, event.ms  # read once, since a model's fields are slow to read
        seating = self.seating[seat]
        if len(self.joined) < len(self.acts):
            raise Refusal("not_started", "The match starts once every seat has joined.")
        if seating.vacant:
            raise Refusal("seat_vacant", f"Seat {seat} has a new invite, which has not been used.")
        if seat in self.forfeited:
            raise Refusal("forfeited", f"Seat {seat} is out of the match.")
        self._check_time(ms)
        if (clocks := self.clocks) and (late := clocks.late(ms - event.waited)):
            raise Refusal("out_of_time", f"Seat {late} has run out of time.")
        action = read_action(self._actions, event.action)
        if type(action) is Concede:
            if not (result := self._forfeit(seat, "conceded")):
                self.ms = ms
            self._settle(result)  # a concession that ends the match is charged no time
            self.ms = ms
        else:
            self._play(event, action)
        self.acts[seat] += 1
        seating.acted_at = ms
        if proof := event.proof:
            seating.proved = proof.n

    def _play(self, event: Acted, action: object) -> None:
        game, state, seat = self.game, self.state, event.seat
        if not game.checks_turn_order and seat not in game.to_act(state):
            raise Refusal("not_your_turn", f"It is not the turn of seat {seat}.")
        plan = game.check(state, seat, action)
        if type(plan) in (bool, str, Refusal):
            raise TypeError(f"`check` must raise a Refusal to refuse an action, and it returned {plan!r}.")
        self.ms = event.ms
        if event.waited and self.clocks:
            seating = self.seating[seat]  # no span counts twice: as another action's wait, or as an outage
            began = max(event.ms - event.waited, seating.acted_at, seating.credited_until)
            self.clocks.excuse(seat, began, event.ms)
        apply: Callable[..., object] = game.apply
        try:
            returned = apply(state, seat, action if plan is None else plan, self.context)
        except Refusal as late:  # callers trust a refusal to have changed nothing
            raise RuntimeError("The rules refused an action after they began to apply it.") from late
        if returned is not None and returned is not state:
            raise TypeError("`apply` must change the state in place, and not return a new one.")
        was_in_play = not self.setup_clocks and self.play_clocks and seat in self.play_clocks.running
        self._settle(game.result(state))
        if was_in_play and self.opened.setup.increment and not self.result:
            self._add_increment(seat, self.opened.setup.increment)

    def _add_increment(self, seat: str, seconds: int) -> None:
        assert self.play_clocks
        if kinds := self.game.turn_end_facts:
            has_ended = any(fact["fact"] in kinds for fact in self.context.facts)
        else:
            has_ended = seat not in self.play_clocks.running
        self.play_clocks.left[seat] += seconds * 1000 * has_ended

    def _timed_out(self, event: TimedOut) -> None:
        if not (self.clocks and self.clocks.late(event.ms) == event.seat):
            raise Refusal("time_left", f"Seat {event.seat} has not run out of time.")
        self._check_time(event.ms)
        self.ms = event.ms
        if self.clocks.together:
            self.forfeited |= dict.fromkeys(self.clocks.running, "time")
            present = [seat for seat in self.acts if seat not in self.forfeited]
            self._settle(Result(present[0] if len(present) == 1 else None, NO_SHOW))
        elif self.setup_clocks:
            self.forfeited[event.seat] = "time"
            self._settle(Result(None, "aborted"))
        else:
            self._settle(self._forfeit(event.seat, "time"))

    def _intervened(self, event: Intervention) -> None:
        self._check_time(event.ms)
        result = None
        match event:
            case Credited():
                self._credit(event)
            case Awarded():
                result = self.game.awarded_to(event.seat)
            case Voided():
                result = Result(None, "voided")
            case Reinvited():
                if event.seat in self.joined and self.joined[event.seat].bot:
                    raise Refusal("bot_seat", f"A bot plays seat {event.seat}.")
                self.seating[event.seat].reinvited += 1
                self.seating[event.seat].vacant = True
            case Looked(how="watched"):
                self.watched_at = event.ms
        self._announce(event.type, **event.model_dump(include={"seat", "amount", "by", "how", "reason"}))
        if result:
            self._settle(result)  # before the time moves on, as in conceding
        self.ms = event.ms

    def _credit(self, event: Credited) -> None:
        if not event.amount:
            return
        if not self.clocks:
            raise Refusal("no_clocks", "This match has no clocks.")
        self.clocks.left[event.seat] += event.amount
        if event.by == "server":
            self.seating[event.seat].credited_until = event.ms
        elif self.clocks is self.setup_clocks and self.play_clocks:
            self.play_clocks.left[event.seat] += event.amount  # or it would be gone when play began

    def _forfeit(self, seat: str, reason: str) -> Result | None:
        game, state = self.game, self.state
        self.forfeited[seat] = reason
        if len(self.acts) > 2 or game.defines("on_forfeit"):
            self._announce("forfeited", seat=seat, reason=reason)
        try:
            result = game.on_forfeit(state, seat, reason, self.context) or game.result(state)
        except Refusal as late:
            raise RuntimeError("The rules refused to let a seat forfeit.") from late
        if not result and not ((acting := game.to_act(state)) and self.forfeited.keys().isdisjoint(acting)):
            return Rules.on_forfeit(game, state, seat, reason, self.context)  # or it would wait for ever
        return result

    def _settle(self, result: Result | None) -> None:
        """Runs the right clocks, and ends the match if it has a result."""
        acting = () if result else self._checked_to_act()
        if self.setup_clocks and not result and not self.game.in_setup(self.state):
            self.setup_clocks = None
        if self.join_clocks and result:
            self.join_clocks.switch([], self.ms)
        if self.setup_clocks:
            self.setup_clocks.switch(list(acting), self.ms)
        elif self.play_clocks:
            self.play_clocks.switch(
                list(acting) if acting and not self.game.in_setup(self.state) else [], self.ms
            )
        if result:
            if fault := result.fault(self.game.seats) if type(result) is Result else "it is not a Result":
                raise ValueError(f"The game ended with {result!r}, but {fault}.")
            self.result = result
            self._announce("ended", **checked_copy(result.json(), "The result"))

    def _checked_to_act(self) -> Sequence[str]:
        acting = self.game.to_act(self.state)
        if isinstance(acting, str) or not acting:
            raise ValueError(f"Until there is a result, `to_act` must give a list of seats, not {acting!r}.")
        for seat in acting:
            if seat not in self.acts or seat in self.forfeited:
                raise ValueError(f"`to_act` gives {seat!r}, which is not a seat that is still playing.")
        return acting

    def _announce(self, kind: str, /, **details: object) -> None:
        self.context.add({"fact": kind, **details}, audience=True)

    def _check_time(self, ms: int) -> None:
        if ms < self.ms:
            cause = "ms is below that of an earlier event, or of a bot's reply."
            raise Refusal("time_backwards", f"Time can't run backwards: {cause}")

    def checksum(self) -> str:
        """An event's `check`: a digest of the dice, the clocks and the state after it."""
        left = list(clocks.left.values()) if (clocks := self.clocks) else None
        values = None if self.state is None else self.game.checksum_values(self.state)
        return digest((self.context.dice.rolls, left, values))[:16]

    def _witness(self, fact: Json) -> None:
        audience, game = self.context.audience, self.game
        for seat, seen in self.witnessed.items():
            if audience is not None:
                shown = fact if audience is True or seat in audience else None
            else:
                shown = game.witness(self.state, seat, fact)
            if shown is not None:
                is_checked = shown is fact or game.returns_fresh_json
                seen.append(plain(shown) if is_checked else checked_copy(shown, "A witnessed fact"))


def _weakly(listener: Callable[[Json], None]) -> Callable[[Json], None]:
    """A cycle through its context would keep a dropped match until the next full garbage collection."""
    method = WeakMethod(listener)
    return lambda fact: alive(fact) if (alive := method()) else None


def _too_large() -> LimitExceeded:
    """Edited factors that are each within bounds can multiply to more than a log can hold."""
    return LimitExceeded("That gives a number past the limit of 2^53.")
