import type { Action, Fact, Forecast } from "./types.js";

/** The action that would deal the most damage, or else the first, which moves play on. */
export function choose({ choices }: Forecast): Action | undefined {
  return [...choices].sort((one, other) => damage(other.facts) - damage(one.facts))[0]?.action;
}

function damage(facts: Fact[]): number {
  return facts.reduce((total, fact) => total + (fact.fact === "damaged" ? fact.amount : 0), 0);
}
