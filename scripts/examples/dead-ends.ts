// Addresses that refuse everything, for a server that must reach no DNS and send no mail. This
// process holds their ports, so that nothing else on the machine can be behind them.
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";

const HOST = "127.0.0.1";

const udp = createSocket("udp4").unref();
await once(udp.bind(0, HOST), "listening");
// Once it is connected to itself, the system tells every other sender that the port is closed.
udp.connect(udp.address().port, HOST);
await once(udp, "connect");

const tcp = createServer((socket) => socket.resetAndDestroy()).unref();
await once(tcp.listen(0, HOST), "listening");

export const NO_DNS = `${HOST}:${udp.address().port}`;
export const NO_SMTP = `smtp://${HOST}:${(tcp.address() as AddressInfo).port}`;
