// The game as this browser knows it: what the server has saved, and the commands that wait.
// A waiting command holds the `version` that it follows and the position that it leads to, so any
// tab can draw it, send it, or see that it has arrived.

import { bare } from "./batch.js";
import { forget, names, recall, remember, rememberFor } from "./memory.js";
import { emit, read } from "./page.js";
import { after, deal, latestUntried, madeOf, replay, statusOf } from "./rules.js";

/** When the service worker stored the page, unless it has just come from the server. */
export const storedAt = Number(document.documentElement.dataset.storedAt) || undefined;
/** The server's latest word. docs/table.md lists its fields. */
export const saved = { heardAt: storedAt ?? Date.now(), ...read("table-state") };
/** The position on the table: `line`, `cursor`, `row`, `status` and whether it `isOver`. */
export const shown = {};

/** Whether the server has kept the table waiting since it last had every command. */
export const connection = { isStalled: false };

let start = deal(saved.cards);
let isLocked = false;

export const rowAt = (position) => replay(start, madeOf(position));
export const isSame = (a, b) => a.line === b.line && a.cursor === b.cursor;

/** A newcomer becomes a guest by playing. Any other change of name is another person. */
export const isSamePlayer = (was, now = saved.player) =>
  was === now || (!was && !now.startsWith("user"));

/** As a guest's games do, what they left waiting goes to the account that they sign in to. */
const isCarriedOver = (player) => saved.player?.startsWith("user") && !player.startsWith("user");

/** Only a game's own player can open it. What comes before there is a game goes by their name. */
export const isOurs = ({ game, player }) =>
  game ? game === saved.game : isSamePlayer(player) || isCarriedOver(player);

export function waiting() {
  const commands = names().filter((name) => name.startsWith("command"));
  return commands
    .map(recall)
    .filter((command) => command && isOurs(command))
    .sort((a, b) => a.version - b.version);
}

export const isBusy = () => waiting().length > 0;

/** Where to go from a dead end, by the moves that this browser knows of. */
export const wayBack = () => latestUntried(start, shown, [saved, ...waiting()].map(({ line }) => line));

export function drop(commands) {
  for (const { name } of commands) forget(name);
}

/** Adds a command, if it leads anywhere, and says whether it did. */
export function add(fields) {
  const last = waiting().at(-1);
  const position = after(last ?? saved, fields);
  if (!position) return false;
  const { game, player, url, competing, stamp } = saved;
  const version = last ? last.version + 1 : saved.version;
  const name = `command ${game ?? player} ${version}`;
  remember(name, { name, game, player, url, competing, stamp, version, fields, ...position });
  return true;
}

/** Takes the server's word, unless a later one is known, and tells the other tabs. */
export function accept(state) {
  // A reply that nothing overtook is the truth even if it is older, as after a restored backup.
  const isOvertaken = state.version < saved.version && state.askedAt !== saved.version;
  if (saved.game && (state.game !== saved.game || isOvertaken)) return;
  const isNews = state.game !== saved.game || state.version !== saved.version;
  Object.assign(saved, state, { isBare: false });
  if (isNews) remember("saved", bare(state));
  dropArrived();
  // On a slow line, the ending that stands in must not come and go with each reply.
  connection.isStalled &&= isBusy();
  emit("saved", state);
}

/** Leaves this game for another, on a page that changes its row. */
export function changeGame(state) {
  rememberFor(state.deal);
  start = deal(state.cards);
  Object.assign(saved, state, { isBare: false });
  emit("saved", state);
}

/** Takes what another tab has heard from the server. */
export function acceptShared() {
  const state = recall("saved");
  const isNews = saved.game
    ? state?.game === saved.game && state.version > saved.version
    : Boolean(state?.game) && isSamePlayer(saved.player, state.player);
  if (isNews) {
    Object.assign(saved, state);
    dropArrived();
    emit("saved", state);
  }
}

/** A command whose reply was lost has arrived all the same, and so have those before it. */
export function dropArrived() {
  const commands = waiting();
  const leadsHere = (command) => command.version + 1 === saved.version && isSame(command, saved);
  drop(commands.slice(0, commands.findIndex(leadsHere) + 1));
}

export function lock(isOn) {
  isLocked = isOn;
}

/** Whether the table still shows the game, which another tab may have changed just now. */
export const isCurrent = () => isSame(waiting().at(-1) ?? saved, shown);

/** Works out the position to show, and says whether it is another than before. */
export function foresee() {
  const position = waiting().at(-1) ?? saved;
  const hasChanged = !isSame(position, shown);
  const row = rowAt(position);
  const status = statusOf(row, saved.goal);
  const isOver = status === "won" || isLocked || Boolean(saved.locked);
  Object.assign(shown, { line: position.line, cursor: position.cursor, row, status, isOver });
  return hasChanged;
}
