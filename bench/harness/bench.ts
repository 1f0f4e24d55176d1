import { deepStrictEqual } from "node:assert";
import { markdownTable } from "../../scripts/reference/markdown.ts";
import { type Contender, median, type Timing } from "./contender.ts";

export interface Settings {
  readonly seconds: number;
  readonly rounds: number;
  readonly warmUp: number;
  readonly scale: number;
}

/** The default export of each file in bench/suites. */
export type Suite = (bench: Bench) => Promise<void>;

export interface Race {
  readonly contenders: readonly Contender[];
  /** How many requests are in flight at once. */
  readonly connections: number;
}

export class Bench {
  readonly settings: Settings;

  constructor(settings: Settings) {
    this.settings = settings;
  }

  /** A size of data, after `--scale`. */
  scaled(size: number): number {
    return Math.ceil(size * this.settings.scale);
  }

  /** Checks that all give the same answer, times them in turns, and prints each against the first. */
  async compare(title: string, { contenders, connections }: Race): Promise<void> {
    await requireAgreement(contenders);
    await this.time(title, { contenders, connections });
  }

  /** For contenders that do different work, and so have no answer in common. */
  async time(title: string, { contenders, connections }: Race): Promise<void> {
    const { seconds, rounds, warmUp } = this.settings;
    for (const contender of contenders) await contender.run(warmUp, connections);

    const entries = contenders.map((contender) => ({ contender, timings: [] as Timing[] }));
    for (let round = 0; round < rounds; round++) {
      // Alternating the order keeps a drifting machine from favouring anyone.
      for (const { contender, timings } of round % 2 ? entries.toReversed() : entries) {
        timings.push(await contender.run(seconds, connections));
      }
    }

    const rates = entries.map(({ timings }) => median(timings.map(({ perSecond }) => perSecond)));
    const rows = entries.map(({ contender, timings }, index) => [
      contender.name,
      Number(rates[index]),
      median(timings.map(({ medianMs }) => medianMs)),
      `${figure(Number(rates[index]) / Number(rates[0]))}x`,
    ]);
    const header = ["Through", "A second", "Latency (ms)", "Rate against the first"];
    this.table(`${title}, ${connections} at a time`, header, rows);
  }

  table(title: string, header: string[], rows: (string | number)[][]): void {
    console.log(`\n### ${title}\n`);
    console.log(markdownTable({ header, rows: rows.map((row) => row.map(figure)) }));
  }
}

export function figure(value: string | number): string {
  if (typeof value === "string") return value;
  const digits = value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 };
  return value.toLocaleString("en-US", digits);
}

async function requireAgreement([first, ...others]: readonly Contender[]): Promise<void> {
  const expected = await first?.answer();
  for (const other of others) {
    const message = `${other.name} and ${first?.name} give different answers.`;
    deepStrictEqual(await other.answer(), expected, message);
  }
}
