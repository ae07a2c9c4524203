// The rule book, as in game/rules. It changes nothing, and knows nothing of the page.
// A card is "7H", a move "7H>7C", a row a list of { top, size }, and a position { line, cursor }:
// the moves made and then those that redo makes, and how many of them are made.

export const SLIDE = 1;
export const LEAP = 3;
export const REACH = [SLIDE, LEAP];

export const deal = (cards) => cards.split(" ").map((top) => ({ top, size: 1 }));
export const placeOf = (row, top) => row.findIndex((pile) => pile.top === top);
export const movesOf = ({ line }) => (line ? line.split(" ") : []);
export const madeOf = (position) => movesOf(position).slice(0, position.cursor);

const matches = (a, b) => a[0] === b[0] || a[1] === b[1];

/** The cards that the pile at a place may move onto, the slide before the leap. */
export function targetsAt(row, place) {
  const within = REACH.filter((places) => places <= place).map((places) => row[place - places].top);
  return within.filter((target) => matches(row[place].top, target));
}

export const legalMoves = (row) =>
  row.flatMap(({ top }, place) => targetsAt(row, place).map((target) => `${top}>${target}`));

/** The row after a legal move. */
export function play(row, move) {
  const [from, to] = move.split(">").map((top) => placeOf(row, top));
  const after = row.filter((_, place) => place !== from);
  after[to] = { top: row[from].top, size: row[from].size + row[to].size };
  return after;
}

export const replay = (row, moves) => moves.reduce(play, row);

export function statusOf(row, goal) {
  if (row.length <= goal) return "won";
  return legalMoves(row).length ? "playing" : "stuck";
}

/** The slide, else the leap; or the jump that leaves more matches, the leap on a tie. */
export function doubleTapTarget(row, place, bestJump) {
  const [first, second] = targetsAt(row, place);
  if (!bestJump || !second) return first;
  const leaves = (target) => legalMoves(play(row, `${row[place].top}>${target}`)).length;
  return leaves(first) > leaves(second) ? first : second;
}

/** The position after a legal move, a step or a jump, or undefined where there is no other. */
export function after(position, { move, step, jump }) {
  const { line, cursor } = position;
  if (move) return { line: [...madeOf(position), move].join(" "), cursor: cursor + 1 };
  const to = step ? { undo: cursor - 1, redo: cursor + 1, restart: 0 }[step] : Number(jump);
  const exists = to !== cursor && to >= 0 && to <= movesOf(position).length;
  return exists ? { line, cursor: to } : undefined;
}

/** The fewest commands that lead from one position to the row of another. */
export function wayBetween(from, to) {
  const [line, wanted] = [movesOf(from), madeOf(to)];
  let shared = 0;
  while (shared < wanted.length && wanted[shared] === line[shared]) shared++;
  const moves = wanted.slice(shared).map((move) => ({ move }));
  return shared === from.cursor ? moves : [{ jump: shared }, ...moves];
}

/** The latest earlier position with a move that none of these lines made there, or else the deal. */
export function latestUntried(start, position, lines) {
  const made = madeOf(position);
  for (let cursor = made.length - 1; cursor >= 0; cursor--) {
    const before = made.slice(0, cursor);
    const moves = legalMoves(replay(start, before));
    const tried = moves.filter((move) => lines.some((line) => line.startsWith([...before, move].join(" "))));
    if (tried.length < moves.length) return { cursor, tried };
  }
  return { cursor: 0, tried: [] };
}
