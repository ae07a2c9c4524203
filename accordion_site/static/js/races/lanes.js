// Each racer's row as a bellows that closes as they fold it, and the names in a lobby.

import { all, given, isCalm, make, phrase, write } from "./page.js";

// On the player's own table their piles need not wait for the server.
let ownPiles;

export function setOwnPiles(piles) {
  ownPiles = piles;
}

/** Oneself, the leader and one's neighbours come first, then the other leaders. */
function nearest(racers, most) {
  const own = racers.findIndex(({ id }) => id === given.me);
  const wanted = [own, 0, own - 1, own + 1, ...racers.keys()].filter((place) => racers[place]);
  return [...new Set(wanted)].slice(0, most).sort((a, b) => a - b).map((place) => racers[place]);
}

function chosen(list, racers) {
  if (list.dataset.lanes === "all") return racers;
  return nearest(racers, Number(getComputedStyle(list).getPropertyValue("--most")));
}

/** Gives the list one item for each racer, in order, keeping those that it has. */
function arrange(list, racers, makeItem) {
  const had = new Map([...list.children].map((item) => [Number(item.dataset.id), item]));
  const items = racers.map((racer) => had.get(racer.id) ?? makeItem(racer));
  for (const item of [...list.children]) if (!items.includes(item)) item.remove();
  items.forEach((item, place) => {
    item.dataset.id = racers[place].id;
    item.classList.toggle("you", racers[place].id === given.me);
    if (list.children[place] !== item) list.insertBefore(item, list.children[place] ?? null);
  });
  return items;
}

function makeLane() {
  const lane = make("li", { className: "lane" });
  const parts = ["rank", "name", "bar", "piles"].map((className) => make("span", { className, dir: "auto" }));
  for (const part of parts) part.setAttribute("aria-hidden", "true");
  lane.append(...parts, make("span", { className: "visually-hidden" }));
  return lane;
}

function drawLane(lane, racer, isOnTable) {
  const isOwn = isOnTable && racer.id === given.me;
  const piles = (isOwn && ownPiles) || racer.piles;
  const best = Math.min(piles, racer.best);
  const [rank, name, , count, spoken] = lane.children;
  write(rank, racer.rank);
  write(name, isOwn ? phrase("you") : racer.name);
  write(count, piles);
  write(spoken, `${phrase("lane", { ...racer, piles, best })} ${racer.status === "out" ? phrase("out") : ""}`);
  lane.dataset.status = racer.status;
  lane.style.setProperty("--piles", piles);
  lane.style.setProperty("--best", best);
}

export function drawLanes({ racers }) {
  for (const list of all("[data-lanes]")) {
    const shown = chosen(list, racers);
    const before = new Map([...list.children].map((lane) => [lane, [lane.offsetLeft, lane.offsetTop]]));
    // Columns on the big screen, so that even a full race fits it.
    const columns = Math.ceil(Math.sqrt(shown.length / 6.5) - 0.25) || 1;
    const layout = { size: given.size, columns, rows: Math.ceil(shown.length / columns) };
    for (const [name, value] of Object.entries(layout)) list.style.setProperty(`--lane-${name}`, value);
    const lanes = arrange(list, shown, makeLane);
    lanes.forEach((lane, place) => drawLane(lane, shown[place], list.dataset.lanes !== "all"));
    if (!isCalm()) glide(lanes, before);
  }
}

function glide(lanes, before) {
  for (const lane of lanes.filter((each) => before.has(each))) {
    const [x, y] = [before.get(lane)[0] - lane.offsetLeft, before.get(lane)[1] - lane.offsetTop];
    if (x || y) lane.animate({ transform: [`translate(${x}px, ${y}px)`, "none"] }, { duration: 350, easing: "ease" });
  }
}

function makeName({ id, name }, list) {
  const item = make("li");
  item.append(make("bdi"));
  if (id > Number(list.dataset.removesAfter) && id !== given.me) {
    const button = make("button", { name: "do", value: `remove:${id}`, textContent: "×" });
    button.setAttribute("form", "race-do");
    button.setAttribute("aria-label", phrase("remove", { name }));
    button.dataset.asks = phrase("askRemove", { name });
    button.dataset.answer = phrase("removeAnswer");
    item.append(button);
  }
  return item;
}

export function drawNames({ racers }) {
  const inOrder = [...racers].sort((a, b) => a.id - b.id);
  for (const list of all("[data-racers]")) {
    const items = arrange(list, inOrder, (racer) => makeName(racer, list));
    items.forEach((item, place) => write(item.firstChild, inOrder[place].name));
    list.style.setProperty("--crowd", Math.sqrt(Math.max(racers.length, 16)));
  }
  for (const heading of all("[data-headcount]")) write(heading, phrase("players", { count: racers.length }));
}
