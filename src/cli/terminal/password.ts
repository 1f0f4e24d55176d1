import { createInterface } from "node:readline/promises";
import { UsageError } from "../failures.ts";
import { readText } from "./input.ts";

/** From a prompt that shows nothing, or from stdin. Never a flag, which others can see in `ps`. */
export async function readNewPassword(): Promise<string> {
  if (!process.stdin.isTTY) return (await readText("-")).replace(/\r?\n$/, "");
  const password = await askUnseen("New password: ");
  if (password === (await askUnseen("Again: "))) return password;
  throw new UsageError("The two passwords differ.");
}

async function askUnseen(prompt: string): Promise<string> {
  // With no output, readline takes the keys and echoes none.
  const keyboard = createInterface({ input: process.stdin, terminal: true });
  process.stderr.write(prompt);
  try {
    return await new Promise((resolve, reject) => {
      keyboard.once("line", resolve).once("close", () => reject(new UsageError("Cancelled.")));
    });
  } finally {
    keyboard.close();
    process.stderr.write("\n");
  }
}
