"""A match as a PettingZoo environment, in which the seats take turns."""

from collections.abc import Mapping
from contextlib import suppress
from math import prod
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.utils import EzPickle
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils import OrderEnforcingWrapper

from tactics.application.content.registry import GAMES, narrator_of
from tactics.application.content.tables import GameCatalog
from tactics.application.installation.files import StrPath
from tactics.application.referee.match_handle import new
from tactics.application.referee.new_match import MatchRequest
from tactics.domain.canonical_json import Json
from tactics.domain.errors import BadInput, Refusal, one_of, quoted
from tactics.projections.story import in_words, winners

Array = NDArray[np.float32]
_RENDER_MODES = ["ansi", "human"]


def env(
    game: str,
    *,
    options: Mapping[str, Any] | None = None,
    data: StrPath | None = None,
    max_steps: int = 5000,
    render_mode: str | None = None,
) -> Any:
    """An AEC environment whose agents are the game's seats. An episode is truncated after `max_steps`."""
    request = MatchRequest(options=options, data=data)
    return OrderEnforcingWrapper(MatchEnv(one_of("game", game, GAMES), request, max_steps, render_mode))


class MatchEnv(AECEnv, EzPickle):  # type: ignore[misc]
    agent_selection: str
    _chosen: list[int]
    """The steps taken towards an unfinished action."""
    _choices: Mapping[int, Json | None]

    def __init__(self, game: str, request: MatchRequest, max_steps: int, render_mode: str | None) -> None:
        AECEnv.__init__(self)
        EzPickle.__init__(self, game, request, max_steps, render_mode)  # for trainers' worker processes
        if max_steps < 1:
            raise BadInput(f"max_steps: expected at least 1, found {max_steps}.")
        self.match = new(game, **request)
        self._game = GameCatalog().game_of(self.match.opened)
        if not (encoding := self._game.encoding()):
            others = [name for name, each in GAMES.working().items() if each.defines("encoding")]
            raise BadInput(
                f"The game {game} has no environment, since it defines no `encoding`. "
                f"These have one: {', '.join(others)}."
            )
        self._encoding, self._request, self._max_steps = encoding, request, max_steps
        self._seeds = Random()
        self.metadata = {"name": f"{game}_v0", "render_modes": _RENDER_MODES, "is_parallelizable": False}
        self.render_mode = render_mode and one_of("render mode", render_mode, _RENDER_MODES)
        self.possible_agents = self.match.seats
        self.action_names = list(encoding.choice_names)
        self.sections = {**encoding.sections, "chosen": (len(self.action_names),)}
        self._size = sum(map(prod, self.sections.values()))
        self.action_spaces = {seat: spaces.Discrete(len(self.action_names)) for seat in self.possible_agents}
        self.observation_spaces = {seat: self._new_observation_space() for seat in self.possible_agents}

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: Json | None = None) -> None:
        """Without a seed, the match's is drawn from the last one given. `options` is not used."""
        if seed is not None:
            self._seeds.seed(int(seed))
        request = self._request.copy()
        request["seed"] = self._seeds.getrandbits(48) if seed is None else int(seed)
        self.match = new(self.match.game, **request)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, Json] = {seat: {} for seat in self.agents}
        self._steps = 0
        self._await_action()

    def step(self, action: int | None) -> None:
        """Raises `Refusal`, and changes nothing, if the mask doesn't allow `action`."""
        seat = self.agent_selection
        if self.terminations[seat] or self.truncations[seat]:
            self._was_dead_step(action)
            return
        if (index := _as_index(action)) is None or index not in self._choices:
            raise Refusal("illegal_action", f"The action mask of {seat} doesn't allow {quoted(str(action))}.")
        if whole := self._choices[index]:
            self.match.act(seat, whole)
            self._await_action()
        else:
            self._offer([*self._chosen, index])
        self._steps += 1
        if result := self.match.result:
            self._reward(result)
        elif self._steps >= self._max_steps:
            self.truncations = dict.fromkeys(self.agents, True)
            self._choices = {}
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        if agent not in self._observations:
            self._observations[agent] = self._encode(self.match.view(agent))
        observation, mask = self._observations[agent].copy(), np.zeros(len(self.action_names), np.int8)
        if agent == self._mover:
            mask[list(self._choices)] = 1
            self.split(observation)["chosen"][self._chosen] = range(1, len(self._chosen) + 1)
        return {"observation": observation, "action_mask": mask}

    def split(self, observation: Array) -> dict[str, Array]:
        """The sections of an observation, each in its own shape. They share its memory."""
        arrays, start = {}, 0
        for name, shape in self.sections.items():
            arrays[name] = observation[start : start + prod(shape)].reshape(shape)
            start += prod(shape)
        return arrays

    def export(self, path: StrPath, seat: str | None = None) -> None:
        """Writes the episode so far as a full log, or as one seat's."""
        self.match.export(path, seat)

    def render(self) -> str | None:
        """The position as the seat to act sees it. In the mode `human` it is printed."""
        view = self.match.view(self._mover)
        drawn = self._game.draw_with_tables(view) or in_words(view["position"])
        lines = [drawn] if isinstance(drawn, str) else ["".join(span.text for span in each) for each in drawn]
        result = view["result"]
        lines.append(narrator_of(view["game"]).ending(result) if result else f"To act: {self._mover}.")
        if self.render_mode != "human":
            return "\n".join(lines)
        print(*lines, sep="\n")
        return None

    def close(self) -> None:
        """A match in memory holds nothing open."""

    def _new_observation_space(self) -> spaces.Dict:
        observation = spaces.Box(0, np.inf, (self._size,), np.float32)
        mask = spaces.Box(0, 1, (len(self.action_names),), np.int8)
        return spaces.Dict({"observation": observation, "action_mask": mask})

    def _await_action(self) -> None:
        """Of seats that act at the same time, the first goes first."""
        self._observations: dict[str, Array] = {}
        self._chosen, self._choices = [], {}
        if to_act := self.match.to_act:
            self._mover = self.agent_selection = to_act[0]
            self._view, self._actions = self.match.view(self._mover), self.match.actions(self._mover)
            self._observations[self._mover] = self._encode(self._view)
            self._offer([])

    def _offer(self, chosen: list[int]) -> None:
        self._chosen, self._choices = chosen, self._encoding.choices(self._view, self._actions, chosen)

    def _encode(self, view: Json) -> Array:
        observation = np.zeros(self._size, np.float32)
        arrays = self.split(observation)
        for section, index, value in self._encoding.features(view):
            arrays[section][index] = value
        return observation

    def _reward(self, result: Json) -> None:
        first = winners(result)
        if first or len(self._game.teams or self.agents) == 1:  # with no rival, there is no draw
            self.rewards = {seat: 1.0 if seat in first else -1.0 for seat in self.agents}
        self.terminations = dict.fromkeys(self.agents, True)
        self._accumulate_rewards()


def _as_index(action: Any) -> int | None:
    """A trainer may give a whole number as a float, or in an array or a tensor."""
    with suppress(TypeError, ValueError, OverflowError):
        if int(action) == action:
            return int(action)
    return None
