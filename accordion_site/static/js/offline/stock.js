// Puts one deal of the stock on the table, and then starts the table's script.

const byId = (id) => document.getElementById(id);
const stock = JSON.parse(byId("stock").textContent);
const asked = new URLSearchParams(location.search);

/** What this browser has of each position that the deal has been in. table/memory.js stores them. */
function positionsOf({ deal }) {
  const keys = Object.keys(localStorage).filter((key) => key.match(`^accordion ${deal} (command|saved)`));
  return keys.map((key) => JSON.parse(localStorage.getItem(key)).value);
}

const isBegun = (row) => positionsOf(row).length > 0;
const isWon = (row) => positionsOf(row).some(({ cursor }) => row.cards.split(" ").length - cursor <= row.goal);

function choose() {
  const named = (name) => stock.findIndex(({ deal }) => String(deal) === asked.get(name));
  if (named("deal") >= 0) return stock[named("deal")];
  const from = named("after") + 1;
  const open = [...stock.slice(from), ...stock.slice(0, from)].filter((row) => !isWon(row));
  // Coming to the page resumes a game, and asking for the next begins one.
  return open.find((row) => isBegun(row) !== asked.has("after")) ?? open[0];
}

const chosen = choose();
const { title, aim, ...dealt } = chosen ?? stock.at(-1);
const state = byId("table-state");
state.textContent = JSON.stringify({ ...JSON.parse(state.textContent), ...dealt });
history.replaceState(null, "", `?deal=${dealt.deal}`);
byId("stock-title").textContent = title;
byId("stock-aim").textContent = aim;
byId("stock-next").search = `?after=${dealt.deal}`;
byId("stock-used").hidden = Boolean(chosen);
byId("row").replaceChildren();
// The table makes room at once, but is slow to give it up.
byId("table").dataset.fit = 6;

// Once the server has the game, its own page has hints, the ending and the review.
let game;
document.addEventListener("table:saved", ({ detail }) => (game = !detail.isBare && detail.game));
document.addEventListener("table:drawn", ({ detail }) => game && detail.isSaved && location.replace(`/games/${game}/`));

import("../table/main.js");
