"""How stored campaigns' ids begin, and what erasing a name does to them."""

from tactics.game import PlayerRecords

LOCAL_PREFIX = "campaign:"
"""A digest of the player's name follows, so the campaign can't outlive the name."""
ONLINE_PREFIX = "online-campaign:"
"""A digest of the campaign's token follows."""

CAMPAIGN_RECORDS = (
    PlayerRecords("campaign", LOCAL_PREFIX, "player", stand_in=None),
    PlayerRecords("campaign", ONLINE_PREFIX, "player", stand_in="Anonymous"),
)
