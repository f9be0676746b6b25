"""The corrections to the battle's rules, which Versus and the climb both declare."""

from tactics.domain.rules_revisions import Mend

BATTLE_MENDS = (
    Mend("gear-healing", 2, "Taking gear off and putting it back on no longer heals."),
    Mend("unchanged-bar", 2, "A `bring` that changes nothing no longer uses up the hero's change of skills."),
)
