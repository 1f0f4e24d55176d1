import { type Conversation, ProtocolError, TRY_LATER } from "./frames.ts";
import { cutPacket, type Packet, packet, stringsOf } from "./milter-packets.ts";

const VERSION = 6;
/** Add a header, add a recipient, remove a recipient, change the sender. */
const ACTIONS = 0x01 | 0x04 | 0x08 | 0x40;
/** HELO, unknown commands and DATA. */
const SKIPPED_STEPS = 0x02 | 0x100 | 0x200;

const CONTINUE = packet("c");
const CLOSING = "421 4.3.0 The mail directory is unavailable. Try again later.";

/** Its message is the whole SMTP reply. It never quotes the sender's text. */
export class Refusal extends Error {}

export interface Header {
  readonly name: string;
  readonly value: string;
}

/** Sees one message. Any step may throw a `Refusal`; another error means "try later". */
export interface MessageFilter {
  recipient(address: string): void;
  header?(header: Header): void;
  endOfHeaders?(): Promise<void>;
  body?(chunk: Buffer): void;
  /** Accepts the message, with these `changes`. */
  end(): Promise<Buffer[]>;
}

export interface Envelope {
  /** Empty for a bounce. */
  readonly sender: string;
  readonly login: string | undefined;
}

export interface Filter {
  /** Throws to turn a new connection away for now. */
  connect?(): Promise<unknown>;
  message(envelope: Envelope): Promise<MessageFilter>;
}

export const changes = {
  prependHeader: ({ name, value }: Header) => packet("i", 0, name, value.replaceAll("\r\n", "\n")),
  setSender: (address: string) => packet("e", `<${address}>`),
  addRecipient: (address: string) => packet("+", `<${address}>`),
  removeRecipient: (address: string) => packet("-", `<${address}>`),
};

/** One connection from Postfix, which carries the messages of one SMTP session. */
export class Milter implements Conversation<Packet> {
  readonly cut = cutPacket;
  readonly #filter: Filter;
  readonly #onFailure: (error: unknown) => void;
  #login: string | undefined;
  #message: MessageFilter | undefined;

  constructor(filter: Filter, onFailure: (error: unknown) => void) {
    this.#filter = filter;
    this.#onFailure = onFailure;
  }

  async answer({ command, data }: Packet): Promise<Buffer | undefined> {
    try {
      return await this.#step(command, data);
    } catch (error) {
      if (error instanceof ProtocolError) throw error;
      if (error instanceof Refusal) return packet("y", error.message);
      this.#onFailure(error);
      return packet("y", command === "C" ? CLOSING : TRY_LATER);
    }
  }

  async #step(command: string, data: Buffer): Promise<Buffer | undefined> {
    switch (command) {
      case "O":
        return packet("O", VERSION, ACTIONS, SKIPPED_STEPS);
      case "D":
        if (data.toString("latin1", 0, 1) === "M") this.#login = loginIn(data.subarray(1));
        return undefined;
      case "A":
      case "K":
      case "Q":
        this.#message = undefined;
        return undefined;
      case "C":
        await this.#filter.connect?.();
        return CONTINUE;
      case "M":
        this.#message = undefined;
        this.#message = await this.#filter.message({ sender: addressIn(data), login: this.#login });
        return CONTINUE;
      case "R":
        this.#current().recipient(addressIn(data));
        return CONTINUE;
      case "L": {
        const [name = "", value = ""] = stringsOf(data);
        this.#current().header?.({ name, value });
        return CONTINUE;
      }
      case "N":
        await this.#current().endOfHeaders?.();
        return CONTINUE;
      case "B":
        this.#current().body?.(data);
        return CONTINUE;
      case "E":
        return Buffer.concat([...(await this.#current().end()), CONTINUE]);
      default:
        throw new ProtocolError("The milter command is unknown.");
    }
  }

  #current(): MessageFilter {
    if (!this.#message) throw new ProtocolError("No message has been started.");
    return this.#message;
  }
}

function addressIn(data: Buffer): string {
  const [path = ""] = stringsOf(data);
  return path.replace(/^<(.*)>$/s, "$1");
}

/** Macros come as names and values in turn. */
function loginIn(macros: Buffer): string | undefined {
  const strings = stringsOf(macros);
  const at = strings.findIndex((name, index) => index % 2 === 0 && name === "{auth_authen}");
  return at < 0 ? undefined : strings[at + 1];
}
