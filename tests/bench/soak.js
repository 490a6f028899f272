// Fails unless memory and open files are flat under mixed traffic. Start it through scripts/soak.
// The first third of the time is warm-up, and the last third is held against the second.
import { setTimeout as sleep } from "node:timers/promises";
import { stores } from "../support/stores.js";
import { withStore } from "./lib/api.js";
import { whileRepeating } from "./lib/heavy.js";
import { openFiles, residentMib } from "./lib/process.js";
import { atMost, figure, median } from "./lib/report.js";
import { mixedSteps } from "./lib/traffic.js";

// Games expire and vanished clients are dropped well within the warm-up.
const flags = ["--ttl", "15", "--timeout", "10"];
const MIN_SECONDS = 60;

const [duration = "600", storeName = "memory", ...extra] = process.argv.slice(2);
const seconds = Number(duration);
const store = stores.find(({ name }) => name === storeName);
if (!Number.isInteger(seconds) || seconds < MIN_SECONDS || !store || extra.length > 0) {
  console.error(`Usage: scripts/soak [SECONDS [${stores.map(({ name }) => name).join("|")}]]`);
  console.error(`SECONDS is ${MIN_SECONDS} or more. The default is 600, on the memory store.`);
  process.exit(["-h", "--help"].includes(duration) ? 0 : 2);
}

async function sample(server) {
  const samples = [];
  while (samples.length < seconds) {
    await sleep(1000);
    const now = { mib: residentMib(server.pid), files: openFiles(server.pid) };
    if (samples.push(now) % 30 === 0) figure(`after ${samples.length} s`, now.mib, "MiB");
  }
  return samples;
}

const { result: samples, served } = await withStore(store, flags, (server) =>
  whileRepeating(mixedSteps(server), () => sample(server), 2),
);
for (const [name, count] of Object.entries(served)) figure(name, count, "visits");

const third = (index, key) =>
  median(samples.slice((index * seconds) / 3, ((index + 1) * seconds) / 3).map((at) => at[key]));
figure("median memory in the second third", third(1, "mib"), "MiB");
atMost("median memory in the last third", third(2, "mib"), "MiB", { must: third(1, "mib") + 2 });
atMost("median open files in the last third", third(2, "files"), "", {
  must: third(1, "files") + 20,
});
