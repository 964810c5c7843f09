const { ActivePlayers } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");
const { setup, step } = require("./grid");

const grid = {
  name: "grid",
  setup,
  disableUndo: true,
  turn: { activePlayers: ActivePlayers.ALL },
  moves: {
    move: {
      move: ({ G, playerID }, direction) => void step(G, Number(playerID), direction),
      ignoreStaleStateID: true,
    },
  },
};

// `Server.run` cannot be told to listen on loopback alone.
const http = Server({ games: [grid], origins: false }).app.server;
http.listen(0, "127.0.0.1", () => console.log(`listening on 127.0.0.1:${http.address().port}`));
