/** The stylesheets of every game that uses the battlefield. */
export const BATTLE_STYLES = [
  ...["battle", "panels/units", "panels/sidebar", "panels/forecast", "panels/dialogs", "panels/hero-cards"],
  ...["map/terrain", "map/pieces", "map/highlights", "map/minimap"],
].map((name) => `games/battle/${name}`);
