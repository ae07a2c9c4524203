// The table's script. docs/table.md says how its parts fit together.

import { startControls } from "./controls.js";
import { startKeyboard } from "./keyboard.js";
import { startPlan } from "./plan.js";
import { startPointer } from "./pointer.js";
import { resume } from "./queue.js";

startPlan();
startPointer();
startKeyboard();
startControls();
resume();
