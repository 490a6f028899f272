// Grades a layout by playing it. It shares nothing with the server's solver: it knows no patterns,
// and finds what follows from some numbers by trying every way to lay mines around them.

/** Calls `found(isMine)` for each way to fill `cells` that gives every number its need. */
function eachFilling(numbers, cells, found) {
  const isMine = new Map();
  const canHold = ({ around, need }) => {
    const mines = around.filter((cell) => isMine.get(cell)).length;
    return mines <= need && mines + around.filter((cell) => !isMine.has(cell)).length >= need;
  };
  const touching = cells.map((cell) => numbers.filter(({ around }) => around.includes(cell)));
  const fill = (index) => {
    if (index === cells.length) return found(isMine);
    for (const mine of [false, true]) {
      isMine.set(cells[index], mine);
      if (touching[index].every(canHold)) fill(index + 1);
    }
    isMine.delete(cells[index]);
  };
  fill(0);
}

const cellsAround = (numbers) => [...new Set(numbers.flatMap(({ around }) => around))];
const share = (a, b) => a.around.some((cell) => b.around.includes(cell));

/** The cells that are the same in every filling, as pairs of a cell and whether it is a mine. */
function settledBy(numbers) {
  let same;
  eachFilling(numbers, cellsAround(numbers), (isMine) => {
    same = (same ?? [...isMine]).filter(([cell, mine]) => isMine.get(cell) === mine);
  });
  return same;
}

/** For each group of numbers that share cells: by its count of mines, the cells that can be one. */
function possibleMines(numbers) {
  const left = new Set(numbers);
  const groups = [];
  for (const start of left) {
    const group = [start];
    left.delete(start);
    for (const member of group) {
      for (const other of left) if (share(member, other) && left.delete(other)) group.push(other);
    }
    const byCount = new Map();
    eachFilling(group, cellsAround(group), (isMine) => {
      const mines = [...isMine.keys()].filter((cell) => isMine.get(cell));
      byCount.set(mines.length, new Set([...(byCount.get(mines.length) ?? []), ...mines]));
    });
    groups.push(byCount);
  }
  return groups;
}

/** The cells of `hidden` that hold no mine in any layout with `total` mines among them. */
function safeByEverything(numbers, hidden, total) {
  const touched = new Set(cellsAround(numbers));
  const inner = hidden.filter((cell) => !touched.has(cell));
  const counts = Array.from({ length: inner.length + 1 }, (_, count) => count);
  const groups = [
    ...possibleMines(numbers),
    new Map(counts.map((count) => [count, count > 0 ? inner : []])),
  ];
  const risky = new Set();
  for (const group of groups) {
    let sums = new Set([0]);
    for (const other of groups.filter((each) => each !== group)) {
      sums = new Set([...sums].flatMap((sum) => [...other.keys()].map((count) => sum + count)));
    }
    for (const [count, cells] of group) {
      if (sums.has(total - count)) for (const cell of cells) risky.add(cell);
    }
  }
  return hidden.filter((cell) => !risky.has(cell));
}

/** A player who knows the rules. The layout is used only to show numbers and to catch a mistake. */
class Player {
  constructor(layout) {
    this.width = layout[0].length;
    this.height = layout.length;
    this.mines = [...layout.join("")].map((symbol) => symbol === "X");
    this.hidden = new Set(this.mines.keys());
    this.minesLeft = this.mines.filter(Boolean).length;
    this.open = [];
  }

  #around(cell) {
    const [x, y] = [cell % this.width, Math.floor(cell / this.width)];
    const rows = [y - 1, y, y + 1].filter((v) => v >= 0 && v < this.height);
    const columns = [x - 1, x, x + 1].filter((u) => u >= 0 && u < this.width);
    return rows.flatMap((v) => columns.map((u) => v * this.width + u));
  }

  settle(first, mine) {
    const due = [first];
    for (const cell of due) {
      if (!this.hidden.delete(cell)) continue;
      if (this.mines[cell] !== mine) throw new Error(`the grader is wrong about cell ${cell}`);
      const around = this.#around(cell);
      if (mine) this.minesLeft--;
      else if (around.some((near) => this.mines[near])) this.open.push(around);
      else due.push(...around);
    }
  }

  /** The numbers that have hidden neighbours, with the mines that they need among those. */
  numbers() {
    this.open = this.open
      .map((around) => around.filter((cell) => this.hidden.has(cell)))
      .filter((around) => around.length > 0);
    return this.open.map((around) => ({
      around,
      need: around.filter((cell) => this.mines[cell]).length,
    }));
  }

  get won() {
    return this.hidden.size === this.minesLeft;
  }
}

const GRADES = {
  easy: (numbers) => numbers.flatMap((number) => settledBy([number])),
  medium: (numbers) =>
    numbers.flatMap((a, index) =>
      numbers.slice(0, index).flatMap((b) => (share(a, b) ? settledBy([a, b]) : [])),
    ),
  hard: (numbers, { hidden, minesLeft }) =>
    safeByEverything(numbers, [...hidden], minesLeft).map((cell) => [cell, false]),
};

/** What it takes to clear `layout` from `start`: "one click", "easy", "medium", "hard" or "luck". */
export function grade(layout, { x, y }) {
  const player = new Player(layout);
  player.settle(y * player.width + x, false);
  if (player.won) return "one click";

  const names = Object.keys(GRADES);
  let hardest = 0;
  for (let level = 0; !player.won && player.minesLeft > 0; ) {
    if (level === names.length) return "luck";
    hardest = Math.max(hardest, level);
    const settled = GRADES[names[level]](player.numbers(), player);
    for (const [cell, mine] of settled) player.settle(cell, mine);
    level = settled.length > 0 ? 0 : level + 1;
  }
  return names[hardest];
}
