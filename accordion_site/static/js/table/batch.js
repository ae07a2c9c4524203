// Waiting commands as one request. It knows nothing of the table, because any page may send them.

// The server has the same numbers, in game/play/table/forms.py and game/play/actions.py.
export const MOST_COMMANDS = 200;
const UNTIMED_COMMANDS = 3;

export function fieldsOf(batch) {
  const [{ fields, version, player = "", stamp }] = batch;
  const commands = batch.map((each) => Object.values(each.fields)[0]).join(" ");
  const isUntimed = stamp && batch.some((each) => each.stamp && each.version >= UNTIMED_COMMANDS);
  return { ...(batch.length > 1 ? { commands } : fields), ...(isUntimed && { stamp }), version, player };
}

export const isTooLate = (batch, { status, state }) =>
  status === 200 ? batch[0].competing && !state.competing : state.locked;

/** The parts may name the player, so they are not left behind in the browser. */
export const bare = (state) => ({ ...state, parts: {}, hint: "", isBare: true });
