// The lines that tell a host what goes on, and the bounds on how many clients can cause.
// Tags: threads
import assert from "node:assert/strict";
import { ok } from "../support/client.js";
import { apiTest, inWaves, until } from "../support/harness.js";

const limited = { args: ["--rate-limit", "1", "--trusted-proxy", "127.0.0.1"] };
const QUIET_MS = 10_000;

/** Sends requests for one address until it has been refused three times. */
async function overspend(api, address) {
  for (let refusals = 0; refusals < 3; ) {
    const reply = await api.post(
      "/games",
      { width: 50, height: 50 },
      { "x-forwarded-for": address },
    );
    if (reply.status === 429) refusals++;
  }
}

const preflight = (api, origin) =>
  api.send("OPTIONS", "/games", { headers: { origin, "access-control-request-method": "POST" } });

/** Stops the server, so that its log is whole, and gives the lines without their times. */
async function finalLog(server) {
  await server.stop();
  return server.log().match(/(?<=^\S+Z ).*/gm) ?? [];
}

/** How many of the throttle's periods have begun, which is 1 unless the machine stalls. */
const periodsSince = (start) => 1 + Math.floor((Date.now() - start) / QUIET_MS);

apiTest("a rate-limited client is logged once in 10 s", limited, async (api, server) => {
  const start = Date.now();
  await overspend(api, "192.0.2.1");
  await overspend(api, "2001:db8::1");
  ok(await api.post("/games", {}, { "x-forwarded-for": "192.0.2.2" }), 201);
  await until("the first is logged again", async () => {
    await overspend(api, "192.0.2.1");
    return server.log().split("192.0.2.1").length > 2;
  });
  assert.ok(Date.now() - start >= QUIET_MS);
  assert.deepEqual(
    new Set(await finalLog(server)),
    new Set(["rate limited: client 192.0.2.1", "rate limited: client 2001:db8::1"]),
  );
});

apiTest("many clients and origins get 32 lines each in 10 s", limited, async (api, server) => {
  const start = Date.now();
  await inWaves(100, (index) => overspend(api, `192.0.2.${index}`));
  await inWaves(100, (index) => preflight(api, `https://${index}.example`));
  const lines = await finalLog(server);
  for (const kind of ["rate limited", "preflight refused"]) {
    const { length } = lines.filter((line) => line.startsWith(kind));
    assert.ok(length >= 32 && length <= 32 * periodsSince(start), `${length} of ${kind}`);
  }
});

for (const args of [[], ["--cors-origin", "https://friend.example"]]) {
  apiTest(`a refused preflight is logged (${args})`, { args }, async (api, server) => {
    const start = Date.now();
    for (let i = 0; i < 5; i++) await preflight(api, "https://other.example");
    await preflight(api, `a" b\t\xe9${"x".repeat(500)}`);
    if (args.length) await preflight(api, "https://friend.example");
    await api.send("OPTIONS", "/games", { headers: { origin: "https://no-preflight.example" } });
    const lines = await finalLog(server);
    assert.deepEqual(
      [...new Set(lines)],
      ["https://other.example", "a??b??".padEnd(100, "x")].map(
        (origin) => `preflight refused: --cors-origin does not allow "${origin}"`,
      ),
    );
    assert.ok(lines.length <= 1 + periodsSince(start));
  });
}

apiTest("SIGHUP is logged, and play goes on", async (api, server) => {
  const game = await api.create();
  process.kill(server.pid, "SIGHUP");
  await until("it is logged", () => server.log().includes("SIGHUP ignored"));
  assert.equal((await game.reveal(0, 0)).version, 1);
});
