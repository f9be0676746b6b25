/** The stylesheets of every game that uses the battlefield. */
export const BATTLE_STYLES = [
  ...["battle", "panels/sidebar", "panels/dialogs", "panels/hero-cards"],
  ...["map/terrain", "map/pieces", "map/highlights"],
].map((name) => `games/battle/${name}`);
