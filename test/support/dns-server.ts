import { once } from "node:events";
import dns2 from "dns2";

const { Packet } = dns2;
const SERVFAIL = 2;
const NXDOMAIN = 3;

/** A DNS server on loopback. Records have the shape that `domains.dns.list` gives. */
export async function startDnsServer() {
  let records = [];
  const failures = new Map();

  function answer(request, send) {
    const [question] = request.questions;
    const name = question.name.toLowerCase();
    const failure = failures.get(name) ?? failures.get("*");
    if (failure === "timeout") return;

    const response = Packet.createResponseFromRequest(request);
    const atName = records.filter((record) => record.name === name);
    response.header.ra = 1;
    if (failure) response.header.rcode = SERVFAIL;
    else if (atName.length === 0) response.header.rcode = NXDOMAIN;
    else {
      response.answers = atName
        .filter((record) => Packet.TYPE[record.type] === question.type)
        .map((record) => ({ ...question, ttl: 0, ...dataOf(record) }));
    }
    send(response);
  }

  const { port, close } = await listenOnBoth(answer);
  return {
    address: `127.0.0.1:${port}`,
    /** Takes `{name, type, value, priority?}`, or lists of them. Types: TXT, MX, A and AAAA. */
    publish(...added) {
      const fresh = added.flat();
      records = [...records.filter((old) => !fresh.some((one) => matches(old, one))), ...fresh];
    },
    /** Removes the records that have this `name`, and `type` and `value` where given. */
    remove(pattern) {
      records = records.filter((record) => !matches(record, pattern));
    },
    /** Leaves queries for a name, or for all, unanswered. */
    timeOut: (name = "*") => failures.set(name, "timeout"),
    /** Answers them with SERVFAIL. */
    fail: (name = "*") => failures.set(name, "servfail"),
    recover: () => failures.clear(),
    close,
  };
}

function matches(record, pattern) {
  return ["name", "type", "value"].every((key) => !pattern[key] || pattern[key] === record[key]);
}

function dataOf({ type, value, priority }) {
  if (type === "TXT") return { data: value.match(/.{1,255}/gs) };
  return type === "MX" ? { exchange: value, priority } : { address: value };
}

/** A long answer is asked for again over TCP, on the same port, which may be taken for UDP. */
async function listenOnBoth(answer, triesLeft = 5) {
  const tcp = dns2.createTCPServer(answer);
  const sockets = new Set();
  tcp.on("connection", (socket) => sockets.add(socket));
  await once(tcp.listen(0, "127.0.0.1"), "listening");
  const { port } = tcp.address();
  const udp = dns2.createUDPServer(answer);
  async function close() {
    for (const socket of sockets) socket.destroy();
    await Promise.all([tcp, udp].map((server) => new Promise((done) => server.close(done))));
  }
  try {
    await once(udp.bind(port, "127.0.0.1"), "listening");
    return { port, close };
  } catch (error) {
    await close();
    if (triesLeft === 0) throw error;
    return listenOnBoth(answer, triesLeft - 1);
  }
}
