import { connect, type Socket } from "node:net";
import { headersFor, type Peer } from "../../scripts/examples/wire.ts";
import type { RestRequest } from "../../src/catalog/rest-request.ts";

interface Waiting {
  resolve(body: Buffer): void;
  reject(error: Error): void;
}

/**
 * A keep-alive connection that repeats one request. An HTTP client would take much of the CPU that
 * the server is being measured on, so this writes ready bytes and reads only the reply's length.
 */
export class Connection {
  readonly #socket: Socket;
  readonly #request: Buffer;
  #received: Buffer = Buffer.alloc(0);
  #waiting: Waiting | undefined;

  constructor(peer: Peer, { method, path, body = "" }: RestRequest) {
    const { host, hostname, port } = new URL(peer.url);
    const headers = { host, ...headersFor(peer), "content-length": Buffer.byteLength(body) };
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}`);
    this.#request = Buffer.from([`${method} ${path} HTTP/1.1`, ...lines, "", body].join("\r\n"));

    this.#socket = connect({ host: hostname, port: Number(port), noDelay: true })
      .on("data", (chunk) => this.#receive(chunk))
      .on("error", (error) => this.#waiting?.reject(error))
      .on("close", () => this.#waiting?.reject(new Error("The server closed the connection.")));
  }

  /** The body of the reply, which must have status 200. */
  exchange(): Promise<Buffer> {
    return new Promise((resolve, reject) => {
      this.#waiting = { resolve, reject };
      this.#socket.write(this.#request);
    });
  }

  close(): void {
    this.#socket.destroy();
  }

  #receive(chunk: Buffer): void {
    const received = this.#received.length > 0 ? Buffer.concat([this.#received, chunk]) : chunk;
    this.#received = received;
    const headEnd = received.indexOf("\r\n\r\n");
    if (headEnd < 0) return;

    const head = received.toString("latin1", 0, headEnd);
    const length = /^content-length: (\d+)/im.exec(head)?.[1];
    const body = received.subarray(headEnd + 4);
    if (body.length < Number(length)) return;

    const waiting = this.#waiting;
    this.#waiting = undefined;
    this.#received = body.subarray(body.length);
    if (length && head.startsWith("HTTP/1.1 200")) waiting?.resolve(body);
    else waiting?.reject(new Error(`Wanted status 200 and a length, but got:\n${received}`));
  }
}
