const { Room, Server } = require("@colyseus/core");
const { WebSocketTransport } = require("@colyseus/ws-transport");
const { setup, step } = require("./grid");

class Grid extends Room {
  onCreate() {
    const world = setup();
    this.maxClients = 4;
    this.patchRate = null; // it broadcasts, so the state patcher would only cost it time
    this.onMessage("move", (client, { direction }) => {
      const roleId = this.clients.indexOf(client);
      const { x, y } = step(world, roleId, direction);
      this.broadcast("move", { player: roleId, roleId, posX: x, posY: y, changes: [] });
    });
  }
}

const transport = new WebSocketTransport({ pingInterval: 0 });
const server = new Server({ transport, greet: false });
server.define("grid", Grid);
server.listen(0, "127.0.0.1").then(() => console.log(`listening on 127.0.0.1:${transport.server.address().port}`));
