import { readdirSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { basename } from "node:path";
import { Command, InvalidArgumentError } from "commander";
import { Bench, type Settings, type Suite } from "./harness/bench.ts";

const SUITES = readdirSync(new URL("suites", import.meta.url)).map((file) => basename(file, ".ts"));

function positive(text: string): number {
  if (Number(text) > 0) return Number(text);
  throw new InvalidArgumentError("It must be a number above 0.");
}

const command = new Command("npm run bench --")
  .description("Measures the built server on loopback, and prints Markdown tables.")
  .addArgument(new Command().createArgument("[suites...]", "all by default").choices(SUITES))
  .option("--seconds <n>", "how long each contender runs in a round", positive, 1)
  .option("--rounds <n>", "how many rounds each median is taken over", positive, 5)
  .option("--warm-up <seconds>", "how long each contender first runs untimed", positive, 5)
  .option("--scale <factor>", "multiplies the size of the data", positive, 1)
  .parse();

const settings = command.opts<Settings>();
console.log(
  `Node ${process.versions.node} on ${availableParallelism()} cores (${cpus()[0]?.model}). ` +
    `Medians of ${settings.rounds} interleaved rounds of ${settings.seconds} s.`,
);

for (const name of command.args.length > 0 ? command.args : SUITES) {
  const suite: { default: Suite } = await import(`./suites/${name}.ts`);
  console.log(`\n## ${name}`);
  await suite.default(new Bench(settings));
}
