import type { Socket } from "node:net";
import type { FastifyInstance } from "fastify";

const SWEEP_MS = 50;
/** Node stops timing requests once closing begins, so one that stalls would be waited for for ever. */
const LONGEST_DRAIN_MS = 60_000;

/**
 * Lets a closing server wait for running requests alone. Node would also wait a minute or more for a
 * connection that has sent nothing yet, or that goes idle after closing began.
 */
export function drainOnClose(app: FastifyInstance): void {
  const { server } = app;
  const sockets = new Set<Socket>();
  server.on("connection", (socket) => {
    sockets.add(socket);
    socket.once("close", () => sockets.delete(socket));
  });

  app.addHook("preClose", async () => {
    const sweep = setInterval(() => {
      server.closeIdleConnections();
      for (const socket of sockets) {
        if (socket.bytesRead === 0) socket.destroy();
      }
    }, SWEEP_MS).unref();
    setTimeout(() => server.closeAllConnections(), LONGEST_DRAIN_MS).unref();
    server.once("close", () => clearInterval(sweep));
  });
}
