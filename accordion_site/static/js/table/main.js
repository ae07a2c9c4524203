// The table's script. docs/table.md says how its parts fit together.

import { startClock } from "./clock.js";
import { startControls } from "./controls.js";
import { startFit } from "./fit.js";
import { startHand } from "./hand.js";
import { startKeyboard } from "./keyboard.js";
import { startMoves } from "./moves.js";
import { guarded, isRunning, table } from "./page.js";
import { startPlan } from "./plan.js";
import { startPointer } from "./pointer.js";
import { startQueue } from "./queue.js";
import { startView } from "./view.js";

// Each plain form loads a page. After an error, the script stays out of those for a while, or it
// would meet the same error on every one.
const PLAIN_MS = 10 * 60 * 1000;
const FAILED = "accordion failed";

function hasFailedLately() {
  try {
    const storage = sessionStorage;
    table.addEventListener("table:failed", () => storage.setItem(FAILED, Date.now()));
    return Date.now() - storage.getItem(FAILED) < PLAIN_MS;
  } catch {
    return false;
  }
}

function start() {
  startView();
  startFit();
  startHand();
  startPlan();
  startMoves();
  startPointer();
  startKeyboard();
  startControls();
  startQueue();
  startClock();
  table.classList.toggle("scripted", isRunning());
}

// Of all that the script uses, these came last to browsers.
const isSupported = Array.prototype.at && window.HTMLDialogElement && CSS.supports("translate", "0");
if (isSupported && !hasFailedLately()) guarded(start)();
