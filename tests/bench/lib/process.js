// What Linux reports of a process.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

const ticksPerSecond = Number(execFileSync("getconf", ["CLK_TCK"]));

function secondsAt(pid, field) {
  // Fields are numbered as in proc(5). The third follows the name, which may hold spaces.
  const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  return (Number(fields[field - 3]) + Number(fields[field - 2])) / ticksPerSecond;
}

/** The children of a process's first thread, such as nginx's workers. */
export const childrenOf = (pid) =>
  readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g) ?? [];

/** User and system time, of all its threads and of its children that are running. */
export const cpuSeconds = (pid) =>
  [pid, ...childrenOf(pid)].reduce((sum, each) => sum + secondsAt(each, 14), 0);

/** Runs a program to its end, while no other child ends. */
export function cpuSecondsOfRun(program, args) {
  const before = secondsAt(process.pid, 16);
  execFileSync(program, args, { stdio: ["ignore", "ignore", "inherit"] });
  return secondsAt(process.pid, 16) - before;
}

function mibAt(pid, name) {
  const status = readFileSync(`/proc/${pid}/status`, "utf8");
  return Number(status.match(new RegExp(`^${name}:\\s*(\\d+)`, "m"))[1]) / 1024;
}

export const residentMib = (pid) => mibAt(pid, "VmRSS");
export const peakResidentMib = (pid) => mibAt(pid, "VmHWM");
export const openFiles = (pid) => readdirSync(`/proc/${pid}/fd`).length;
