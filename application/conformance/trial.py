"""A match under test. Whatever the game's code raises in it becomes a `Fault`."""

import sysconfig
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy, deepcopy
from pathlib import Path
from typing import Any, cast

import tactics.application
from tactics.application.conformance.report import Case, Check, Fault, Step
from tactics.application.conformance.watchdog import Watchdog
from tactics.application.content.game import Game
from tactics.application.matches.live import LiveMatch
from tactics.application.referee.new_match import MatchRequest, local_match
from tactics.domain.actions import action_models, read_action
from tactics.domain.canonical_json import Json, NotJson, plain
from tactics.domain.context import Context
from tactics.domain.dice import Dice
from tactics.domain.errors import Refusal, quoted
from tactics.domain.events import Event
from tactics.domain.game import WATCHER
from tactics.projections import views

_NOT_THE_GAME = (
    str(Path(tactics.application.__file__).parents[1]),
    *(str(Path(sysconfig.get_path("stdlib"), each)) for each in ("contextlib", "copy", "functools")),
    "<",
)


class Trial:
    def __init__(self, case: Case, watchdog: Watchdog, scenario: Json | None = None) -> None:
        """Opens the match as `tactics.new` does, and plays those of the case's steps that are allowed."""
        self.opening, self.watchdog = case.first(0), watchdog
        self.steps: list[Step] = []
        self._real_steps = self.steps  # a resampled copy keeps these, and adds its own to `steps`
        self._has_forfeit = False
        with self.calling("Starting the match"):
            request = MatchRequest(seed=case.seed, options=case.options, scenario=scenario)
            opening = local_match(case.game, request, stored=False)
            self.match = opening.match
            self.game = cast("Game[Any, Any]", self.match.game)
            self.viewers = [*self.game.seats, WATCHER]
            self.match.watch(self.viewers)
            opening.seat(LiveMatch(self.match))
        for step in case.steps:
            self.resume(step)

    @property
    def case(self) -> Case:
        return self.opening._replace(steps=tuple(self.steps))

    @property
    def events(self) -> list[Event]:
        return cast("list[Event]", self.match.pending_events)

    def fault(self, check: Check, message: str, advice: str) -> Fault:
        return Fault(check, message, advice, self.case)

    def fork(self) -> "Trial":
        """Plays the match again, since the game's `copy_state` may be at fault."""
        return Trial(self.case, self.watchdog)

    def copied(self) -> "Trial":
        """As `match.copy()` does it."""
        twin = copy(self)
        with self.calling("`copy_state`"):
            twin.match, twin.steps = self.match.copy(), [*self.steps]
        twin.match.watch(self.viewers)
        return twin

    @contextmanager
    def calling(self, what: str, check: Check | None = None, advice: str | None = None) -> Iterator[None]:
        """Surrounds a call of the game's code."""
        self.watchdog.note(self.opening, self._real_steps)
        try:
            yield
        except Fault:
            raise
        except NotJson as error:
            advice = "Use whole numbers (a percentage, say) or text, lists for sets, and text for keys."
            raise self.fault(Check.VIEWS, f"{error}{_place(error)}", advice) from None
        except (Exception, SystemExit) as error:
            raised = "".join(traceback.format_exception_only(error)).strip()
            if not check and self._has_forfeit:
                check, advice = Check.FORFEITS, "Have the rules go on without a seat that has left."
            advice = (
                advice or "Mend the rules there. Only `check` and `answer` may raise, and only a Refusal."
            )
            raise self.fault(
                check or Check.NO_CRASHES, f"{what} raised {raised}{_place(error)}", advice
            ) from None

    @property
    def to_act(self) -> list[str]:
        with self.calling("`to_act`"):
            return self.match.to_act

    def view(self, seat: str) -> Json:
        advice = '`view` also gets the seat "watcher", who is not a player.' if seat == WATCHER else None
        with self.calling(f"The view of {seat}", advice=advice):
            return views.view(self.match, seat)

    def listed(self, seat: str) -> list[Json]:
        """For a seat to act, without `concede`."""
        with self.calling(f"Listing the actions of {seat}"):
            listed = self.game.listed(self.game.position(self.match.state, seat), seat)
            if (
                self.game.defines("legal_actions_in")
                and self.game.listed_in(self.match.state, seat) != listed
            ):
                message = f"`legal_actions_in` and `legal_actions` give seat {seat} different lists."
                raise self.fault(Check.LISTED_ACTIONS, message, "Use only what the seat's view shows.")
        if not listed:
            advice = "List an action such as a pass, or have `to_act` skip that seat, or end the match."
            raise self.fault(Check.LISTED_ACTIONS, f"Seat {seat} is to act, and has no legal action.", advice)
        for action in listed:
            if not (isinstance(action, dict) and isinstance(action.get("do"), str)):
                message = f"`legal_actions` lists {quoted(action)}, which is not an action."
                raise self.fault(Check.LISTED_ACTIONS, message, "List action models, or dicts with a `do`.")
        return listed

    def refusal(self, seat: str, action: Json) -> Refusal | None:
        """Asks the game's `check`, and plays nothing."""
        with self.calling(f"Checking {quoted(action, 200)} for {seat}"):
            try:
                self.game.check(self.match.state, seat, read_action(action_models(type(self.game)), action))
            except Refusal as refusal:
                return refusal
        return None

    def attempt(self, step: Step) -> Refusal | None:
        match = self.match
        self.steps.append(step)
        had_forfeit = self._has_forfeit
        self._has_forfeit |= step.action["do"] == "concede"
        with self.calling("The last action" if step.late_at is None else "The time-out"):
            try:
                if step.late_at is None:
                    match.act(step.seat, step.action, match.ms, f"check-{len(self.steps)}")
                while step.late_at is not None and match.expire(step.late_at):
                    pass
            except Refusal as refusal:
                self.steps.pop()
                self._has_forfeit = had_forfeit
                return refusal
        return None

    def play(self, step: Step) -> None:
        """Plays a listed action."""
        if refusal := self.attempt(step):
            raise self.refused(step, refusal)

    def resume(self, step: Step) -> None:
        """Plays a step of a case that may have lost earlier ones, if it still can be."""
        if self.attempt(step) and step.action["do"] != "concede":
            acting = self.to_act
            if acting and step.seat not in acting:
                self.attempt(step._replace(seat=acting[0]))

    def refused(self, step: Step, refusal: Refusal) -> Fault:
        return Fault(
            Check.LISTED_ACTIONS,
            f"The last action is listed for seat {step.seat}, and is refused ({refusal.code}): {refusal}",
            "Have `legal_actions` list only what the action's model and `check` accept.",
            self.opening._replace(steps=(*self.steps, step)),
        )

    def resampled(self, view: Json, dice: Dice) -> "Trial | None":
        """This match as it might be for all that one seat knows. None if the game can't say."""
        match, context = self.match, Context(dice)
        with self.calling(f"`resample` for {view['as']}", Check.SECRETS, "Mend `resample` there."):
            state = self.game.resample(plain(view), context)
        if state is None:
            return None
        shared = {id(each): each for each in (match.game, match.opened, match.joined)}
        replaced = {id(match.state): state, id(match.context): context}
        replaced |= {id(match.pending_events): [], id(match.witnessed): {}}
        twin = copy(self)
        twin.match, twin.steps = deepcopy(match, shared | replaced), [*self.steps]
        twin.match.watch([view["as"], WATCHER])
        return twin


def is_game_file(path: str) -> bool:
    return not path.startswith(_NOT_THE_GAME) and "pydantic" not in Path(path).parts


def _place(error: BaseException | None) -> str:
    """The innermost line of the game's own code that the error passed."""
    while error:
        for frame in reversed(traceback.extract_tb(error.__traceback__)):
            if is_game_file(frame.filename):
                return f" ({frame.filename}, line {frame.lineno}, in {frame.name})"
        error = error.__cause__
    return ""
