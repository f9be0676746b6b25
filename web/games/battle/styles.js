/** The stylesheets of every game that uses the battlefield. */
export const BATTLE_STYLES = [
  "battle",
  ...["units", "sidebar", "skill-bar", "forecast", "dialogs", "hero-cards"].map((name) => `panels/${name}`),
  ...["terrain", "pieces", "highlights", "minimap"].map((name) => `map/${name}`),
].map((name) => `games/battle/${name}`);
