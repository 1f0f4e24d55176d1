import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

export const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

/** Starts the built command. It sees only `env`, so never the real user's data folder or server. */
export function launch(words, { env = {}, input = "" } = {}) {
  const child = spawn(process.execPath, [CLI, ...words], { env: { HOME: "/nonexistent", ...env } });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  child.stdin.on("error", () => {}).end(input);
  const ended = once(child, "close").then(([code]) => ({ code, ...output }));
  return { child, output, ended };
}

/** Runs it to its end, and gives `{code, stdout, stderr}`. */
export function boxwright(words, options = {}) {
  return launch(words, options).ended;
}
