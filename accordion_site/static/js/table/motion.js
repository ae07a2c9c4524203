// Piles travel from where they were seen to where they now lie.

import { piles, sizeOf } from "./row.js";

const TRAVEL = { duration: 240, easing: "cubic-bezier(.25, .8, .3, 1)" };
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const stage = document.getElementById("stage");

/** Makes a change to the row, and animates the difference. */
export function animated(change) {
  if (calm.matches) return change();
  const before = survey();
  change();
  const after = survey();
  for (const [top, now] of after) {
    const was = before.get(top);
    if (!was) now.pile.animate({ opacity: [0, 1] }, TRAVEL);
    else if (was.home.width !== now.home.width || was.home.height !== now.home.height) resize(was, now);
    else if (was.place !== now.place || was.size !== now.size) travel(was, now);
  }
  for (const [top, was] of before) if (!after.has(top)) linger(was, { opacity: [1, 1, 1, 0] });
}

function survey() {
  // Measured from the stage, so that the page may scroll in between.
  const origin = stage.getBoundingClientRect();
  const centre = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: x + width / 2 - origin.x, y: y + height / 2 - origin.y, width, height };
  };
  return new Map(
    piles().map((pile, place) => [
      pile.dataset.top,
      {
        pile,
        place,
        size: sizeOf(pile),
        face: pile.firstChild.className,
        seen: centre(pile),
        home: centre(pile.parentElement),
      },
    ]),
  );
}

function resize({ seen }, { pile, home }) {
  for (const animation of pile.getAnimations()) animation.cancel();
  const translate = [`${seen.x - home.x}px ${seen.y - home.y}px`, "0 0"];
  pile.animate({ translate, scale: [seen.height / home.height, 1] }, { ...TRAVEL, duration: 360 });
}

function travel(was, now) {
  const { pile, home } = now;
  for (const animation of pile.getAnimations()) animation.cancel();
  const translate = [`${was.seen.x - home.x}px ${was.seen.y - home.y}px`, "0 0"];
  if (was.size !== now.size) {
    const flight = pile.animate({ translate, zIndex: [5, 5], scale: [1, 1.12, 1] }, TRAVEL);
    // Left to itself, an animation stands still until its first frame has been painted.
    flight.startTime = document.timeline.currentTime;
  } else if (Math.abs(was.home.y - home.y) < home.height / 2) {
    pile.animate({ translate }, TRAVEL);
  } else {
    // Like a word, it leaves one end of a line and enters the other, and crosses no cards.
    const step = (Math.sign(now.place - was.place) * home.width) / 2;
    linger(was, { translate: ["0 0", `${step}px 0`], opacity: [1, 0] });
    pile.animate({ translate: [`${-step}px 0`, "0 0"], opacity: [0, 1] }, TRAVEL);
  }
}

/** Keeps a card's picture on the table for as long as its last movement takes. */
function linger({ face, seen }, keyframes) {
  flash(`${face} ghost`, seen, keyframes, TRAVEL);
}

function flash(className, { x, y }, keyframes, timing) {
  const element = Object.assign(document.createElement("span"), { className });
  Object.assign(element.style, { left: `${x}px`, top: `${y}px` });
  stage.append(element);
  element.animate(keyframes, timing).onfinish = () => element.remove();
}

export function shake(pile) {
  if (!calm.matches) pile.animate({ rotate: ["0deg", "-6deg", "5deg", "-3deg", "0deg"] }, 280);
}

/** Holds a pile at an offset. */
export function carry(pile) {
  const held = pile.animate(null, { fill: "forwards" });
  return {
    to: (x, y) => held.effect.setKeyframes({ translate: `${x}px ${y}px`, zIndex: 6 }),
    drop() {
      const [{ translate } = {}] = held.effect.getKeyframes();
      held.cancel();
      if (translate && !calm.matches) pile.animate({ translate: [translate, "0 0"] }, TRAVEL);
    },
  };
}

/** The bellows close on what is left of the row. */
export function celebrate() {
  if (calm.matches) return;
  const bellows = Object.assign(document.createElement("span"), { className: "bellows" });
  document.getElementById("play").append(bellows);
  const keyframes = { scale: ["0 1", "1 1", "1 1", "0 1"], offset: [0, 0.25, 0.4], easing: "ease-in-out" };
  bellows.animate(keyframes, 1700).onfinish = () => bellows.remove();
}
