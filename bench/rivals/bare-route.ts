import Fastify from "fastify";

// The most that Fastify can do here: no token, no database and no log.

const [port, json = ""] = process.argv.slice(2);
const account: unknown = JSON.parse(json);

const app = Fastify();
app.get("/v1/public/accounts/:account_id", () => account);
await app.listen({ host: "127.0.0.1", port: Number(port) });
