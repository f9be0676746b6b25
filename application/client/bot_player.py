"""Plays one seat of an online match with a bot that runs on this machine."""

import re
import secrets
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote

from tactics.application.bots.seated import GivenBot, SeatedBots, logged_name
from tactics.application.bots.turns import BotTask
from tactics.application.bots.user_bots import BotFailed, UserBot
from tactics.application.bots.view_rules import rules_of_view
from tactics.application.client.joining import connect
from tactics.application.client.transport import Server
from tactics.application.content.registry import GAMES
from tactics.application.content.tables import GameCatalog
from tactics.application.installation.files import StrPath
from tactics.domain.canonical_json import Json, digest
from tactics.domain.dice import Pcg32
from tactics.domain.errors import BadInput, Refusal, one_of, quoted

_OVERTAKEN = ("stale", "out_of_time", "match_over", "forfeited", "held", "restored")
"""Refusals that mean only that the match moved on, or was held, while the bot thought."""


def play_online(
    url: str,
    match: str,
    invite: str,
    given: GivenBot,
    *,
    name: str | None,
    receipt: Path | None,
    keys: Iterable[StrPath],
    data: Path | None,
) -> Json:
    """All that can be checked is checked before the invite is used."""
    match, invite = match.strip().lower(), invite.strip()
    if not re.fullmatch("[0-9a-f]{32}", match):
        raise BadInput(f"A match's id is 32 hex digits, and {quoted(match)} is not.")
    terms = Server(url, patience=5).call(f"/api/matches/{quote(match)}").json()
    game = one_of("game", terms.get("game"), GAMES)
    if terms["edited_data"] and not data:
        raise BadInput("This match is played with edited data. Get it from the host, and pass it as --data.")
    rules, kind = rules_of_view(terms, data), logged_name(game, given)
    GameCatalog().game(rules)
    bot = SeatedBots({"": given}).of("", kind)
    tag = digest(invite)[:6]  # so that two bots can share a match and a folder
    receipt = receipt or Path(f"receipt-{match[:12]}-{tag}.jsonl")
    with connect(url, match, invite, name=name or f"{kind} {tag}", receipt=receipt, keys=keys) as seat:
        while seat.wait():
            task = BotTask(kind, rules, seat.view, Pcg32.keyed(secrets.token_bytes(32), "bot"))
            try:
                seat.act(action := task.choose(bot))
            except Refusal as refusal:
                if refusal.code in _OVERTAKEN:
                    continue
                label = bot.label if isinstance(bot, UserBot) else kind
                raise BotFailed(
                    f"The bot {label} chose {quoted(action)}, which was refused: {refusal}"
                ) from None
        return {
            "match": match,
            "game": game,
            "seat": seat.seat,
            "result": seat.result,
            "receipt": str(receipt),
        }
