// Prints figures, and keeps the exit status at 1 once one misses its target.

const round = (value) => Number(value.toPrecision(4));

export function median(values) {
  return [...values].sort((a, b) => a - b)[Math.floor(values.length / 2)];
}

export function figure(name, value, unit, note = "") {
  const amount = `${String(round(value)).padStart(9)} ${unit.padEnd(8)}`;
  console.log(`  ${name.padEnd(56)}${amount} ${note}`.trimEnd());
}

function judge(name, value, unit, { must, aim }, [sign, reaches]) {
  const missed = must !== undefined && !reaches(must);
  if (missed) process.exitCode = 1;
  const notes = [];
  if (must !== undefined)
    notes.push(`must be ${sign} ${round(must)}: ${missed ? "MISSED" : "met"}`);
  if (aim !== undefined) notes.push(`aim ${round(aim)}: ${reaches(aim) ? "met" : "not met"}`);
  figure(name, value, unit, notes.join("; "));
}

/** `target` has `must`, `aim` or both. */
export const atMost = (name, value, unit, target) =>
  judge(name, value, unit, target, ["≤", (bound) => value <= bound]);

export const atLeast = (name, value, unit, target) =>
  judge(name, value, unit, target, ["≥", (bound) => value >= bound]);
