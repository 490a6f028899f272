// The official conformance suite of MCP, on both endpoints. Its other scenarios need resources,
// prompts, streams or test tools of its own, which this server does not offer.
// Tags: long
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createChallenge } from "../support/challenges.js";
import { apiTest, run } from "../support/harness.js";
import { root } from "../support/server.js";
import { temporaryFolder } from "../support/stores.js";

const suite = `${root}tests/node_modules/@modelcontextprotocol/conformance/dist/index.js`;

/** scripts/test installs the second where the first is too old. */
const node =
  parseInt(process.versions.node, 10) >= 22 ? process.execPath : `${root}build-node/bin/node`;
const skip = !existsSync(node) && "it needs Node 22, or micromamba to install that";

/** A version, a scenario, and the checks in it that need what the server does not offer. */
const scenarios = [
  ["2025-11-25", "server-initialize"],
  ["2025-11-25", "ping"],
  ["2025-11-25", "tools-list"],
  ["2025-11-25", "dns-rebinding-protection"],
  ["2026-07-28", "tools-list"],
  ["2026-07-28", "dns-rebinding-protection"],
  ["2026-07-28", "http-header-validation"],
  [
    "2026-07-28",
    "server-stateless",
    "sep-2575-server-rejects-undeclared-capability",
    "sep-2575-missing-capability-http-400",
    "sep-2575-http-server-no-independent-requests-on-stream",
    "sep-2575-server-no-log-without-loglevel",
  ],
  [
    "2026-07-28",
    "caching",
    "sep-2549-prompts-list-caching-hints",
    "sep-2549-resources-list-caching-hints",
    "sep-2549-resources-templates-list-caching-hints",
  ],
];

async function checksOf(url, version, scenario) {
  const folder = await temporaryFolder();
  try {
    const { stdout, stderr } = await run(node, [
      ...[suite, "server", "--url", url, "--scenario", scenario, "--spec-version", version],
      ...["--timeout", "120000", "--output-dir", folder.path],
    ]);
    const [results] = readdirSync(folder.path);
    assert.ok(results, stdout + stderr);
    return JSON.parse(readFileSync(`${folder.path}/${results}/checks.json`, "utf8"));
  } finally {
    await folder.remove();
  }
}

for (const [version, scenario, ...inapplicable] of scenarios) {
  apiTest(`${scenario} passes on ${version}`, { skip }, async (api) => {
    const { entries } = await createChallenge(api, { names: ["Ada"] });
    for (const path of ["/mcp", `${entries[0].path}/mcp`]) {
      const checks = await checksOf(api.url + path, version, scenario);
      const faults = checks.filter(
        ({ id, status }) => /FAILURE|WARNING/.test(status) && !inapplicable.includes(id),
      );
      assert.deepEqual(faults, []);
      assert.ok(checks.some(({ status }) => status === "SUCCESS"));
    }
  });
}
