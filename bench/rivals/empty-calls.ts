import { spawn } from "node:child_process";
import { once } from "node:events";
import { stayAwake } from "../../src/codemode/sandbox/stay-awake.ts";
import { type Contender, repeatFor } from "../harness/contender.ts";

/** Blocks on its input and answers at once, as a sandbox would if a program took no time. */
const ECHO = `
  const byte = Buffer.alloc(1);
  while (fs.readSync(0, byte)) fs.writeSync(1, byte);`;

/** The least that process isolation costs: round trips to a child, with no work at either end. */
export function emptyCalls(count: number): Contender {
  return {
    name: `${count} round trips to a child process`,
    answer: async () => undefined,
    async run(seconds) {
      const child = spawn(process.execPath, ["-e", ECHO], { env: {} });
      async function roundTrips(): Promise<void> {
        for (let n = 0; n < count; n++) {
          child.stdin.write("x");
          stayAwake();
          await once(child.stdout, "data");
        }
      }
      try {
        await roundTrips();
        return await repeatFor(seconds, [roundTrips]);
      } finally {
        child.stdin.end();
      }
    },
  };
}
