// Prints the benchmark's grid match as boardgame.io plays it, a line an action, to compare examples/grid with.
const { INVALID_MOVE } = require('boardgame.io/core');
const { game, start, reducer, record } = require('./grid-game');

/** How many actions the rules accept, of all that name a unit and a unit or a tile on or beside the board. */
function countLegal(G, playerID) {
  const tiles = Array.from({ length: 34 * 34 }, (_, n) => [(n % 34) - 1, Math.floor(n / 34) - 1]);
  const accepts = (type, ...args) => {
    const copy = { ...G, units: G.units.map((unit) => ({ ...unit })) };
    return game.moves[type]({ G: copy, playerID, random: { D6: () => 1 } }, ...args) !== INVALID_MOVE;
  };
  return G.units.flatMap(({ id }) => [
    ...tiles.filter((tile) => accepts('move', id, ...tile)),
    ...G.units.filter((foe) => accepts('attack', id, foe.id)),
  ]).length;
}

let state = start();
record().actions.forEach((action, n) => {
  const { type, args, playerID } = action.payload;
  const before = state.G;
  state = reducer(state, action);
  const line = { seat: playerID, type, args };
  if (type === 'attack') line.lost = before.units[args[1]].hp - state.G.units[args[1]].hp;
  if (n % 50 === 49) {
    line.legal = countLegal(before, playerID);
    line.views = ['0', '1'].map((seat) => game.playerView({ G: state.G, playerID: seat }));
  }
  console.log(JSON.stringify(line));
});
