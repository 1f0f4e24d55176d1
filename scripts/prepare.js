// npm's `prepare` step. Plain JavaScript, since it must run where the build tools are missing.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

// For `npm install --global` of a git URL or a fresh clone, npm installs no build tools.
if (process.env.npm_config_global === "true" && !existsSync("node_modules/tsx")) {
  console.error("npm cannot build a package while installing it globally. Pack it first:");
  console.error('  from a git URL:  npm install --global "./$(npm pack --silent GIT_URL)"');
  console.error('  from a clone:    npm ci && npm install --global "./$(npm pack --silent)"');
  process.exit(1);
}

execSync("npm run build", { stdio: "inherit" });
