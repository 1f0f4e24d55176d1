import { commandWords, dashed } from "../../../src/cli/functions/manifest.ts";
import { boxwright } from "../command-line.ts";
import { Refusal } from "./refusal.ts";

const WRONG_USAGE = 2;

export function cliClient(url, token) {
  async function call(name, values = {}) {
    const flags = Object.entries(values)
      .filter(([, value]) => value !== null && value !== undefined)
      .map(([key, value]) => `--${dashed(key)}=${key === "csv" ? "-" : asText(value)}`);
    const { code, stdout, stderr } = await boxwright([...commandWords(name), ...flags, "--json"], {
      env: { BOXWRIGHT_URL: url, BOXWRIGHT_TOKEN: token },
      input: values.csv,
    });
    if (code === 0) return JSON.parse(stdout);
    if (code === WRONG_USAGE) throw new Refusal({ code: "invalid_argument", message: stderr });
    const problem = JSON.parse(stderr);
    throw new Refusal({ ...problem, message: problem.detail });
  }
  return { call };
}

function asText(value) {
  return typeof value === "string" ? value : JSON.stringify(value);
}
