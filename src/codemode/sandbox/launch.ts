import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { createRequire } from "node:module";
import { constants, getPriority, setPriority } from "node:os";

const KB = 1024;
const MB = 1024 * KB;

/** The thread's stack. V8 is allowed three quarters, so that it notices the end before the kernel. */
const STACK_KB = 8192;

/** What Node maps before it runs anything, mostly untouched: stacks and, after 20, room for code. */
const RUNTIME_BYTES = (process.versions.node.startsWith("20.") ? 128 : 640) * MB;

/** Keeps the server ahead of programs that loop, and stops each answer that it sends preempting it. */
const NICENESS = 5;

/** Starts a process that can read its own script and no other file, and dies with this one. */
export function launch(memoryBytes: number): ChildProcessWithoutNullStreams {
  const nodeArguments = confinedArguments(memoryBytes);
  // Windows has no shell limits, and ends a process's children with it.
  if (process.platform === "win32") return spawn(process.execPath, nodeArguments, { env: {} });

  // The data limit holds what V8's heap cap misses: buffers, and the regular expression engine.
  const dataKb = Math.ceil((RUNTIME_BYTES + memoryBytes * 1.5) / KB);
  const script = `ulimit -c 0; ulimit -s ${STACK_KB}; ulimit -d ${dataKb}; exec env -i "$@"`;
  const child = shell(script, [process.execPath, ...nodeArguments]);
  if (child.pid === undefined) return child;
  tieToThisProcess(child);
  setPriority(child.pid, Math.min(getPriority() + NICENESS, constants.priority.PRIORITY_LOW));
  return child;
}

function confinedArguments(memoryBytes: number): string[] {
  const script = createRequire(import.meta.url).resolve("#dist/sandbox.js");
  const isStable = process.allowedNodeEnvironmentFlags.has("--permission");
  return [
    isStable ? "--permission" : "--experimental-permission",
    `--allow-fs-read=${script}`,
    "--disallow-code-generation-from-strings",
    "--no-warnings",
    "--v8-pool-size=1",
    `--max-old-space-size=${Math.ceil(memoryBytes / MB)}`,
    "--min-semi-space-size=16",
    "--max-semi-space-size=16",
    `--stack-size=${STACK_KB * 0.75}`,
    script,
  ];
}

/**
 * A program in a loop never sees its pipe close. So a shell waits on a pipe of its own, which closes
 * however this process ends, and then kills the sandbox.
 */
function tieToThisProcess(child: ChildProcessWithoutNullStreams): void {
  const watcher = shell('read -r _; kill -9 "$1"', [String(child.pid)]);
  watcher.on("error", () => child.kill("SIGKILL"));
  child.on("exit", () => watcher.kill("SIGKILL"));
}

/** Detached, so that Ctrl-C reaches only the server, which lets running programs finish. */
function shell(script: string, parameters: string[]): ChildProcessWithoutNullStreams {
  return spawn("/bin/sh", ["-c", script, "sh", ...parameters], { env: {}, detached: true });
}
