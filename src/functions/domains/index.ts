import { dkimFunctions } from "./dkim.ts";
import { dnsFunctions } from "./dns.ts";
import { domainFunctions } from "./domains.ts";
import { driftFunctions } from "./drift.ts";
import { lastCheck } from "./last-check.ts";
import { tagFunctions } from "./tags.ts";
import { workspaceFunctions } from "./workspaces.ts";

export const domainAreaFunctions = [
  ...workspaceFunctions,
  ...domainFunctions,
  ...dnsFunctions,
  lastCheck,
  ...driftFunctions,
  ...dkimFunctions,
  ...tagFunctions,
];
