// What every module needs of the page: its words, its events, and a way back to the plain forms.

export const table = document.getElementById("table");
export const byId = (id) => document.getElementById(id);
export const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
export const read = (id) => JSON.parse(byId(id).textContent);

const words = read("table-words");

/** A phrase from game/play/table/words.py, as its words with the values between them. */
export function pieces(name, values = {}) {
  const { forms, byCount } = words[name];
  const text = forms ? forms[byCount[values.count]] : words[name];
  return text.split(/%\((\w+)\)s/).map((piece, index) => (index % 2 ? values[piece] : piece));
}

export const phrase = (name, values) => pieces(name, values).join("");
export const nameOf = ([rank, suit]) =>
  phrase("card", { rank: words.ranks[rank], suit: words.suits[suit] });

/** Sets an attribute, or removes it if there is no value. The same value is not written twice. */
export function mark(element, name, value) {
  if (value === undefined) element.removeAttribute(name);
  else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
}

const running = new AbortController();

export const isRunning = () => !running.signal.aborted;

/** After an error the script lets go of the page, whose forms then play by themselves. */
export function giveUp(error) {
  running.abort();
  table.classList.remove("scripted");
  for (const stop of table.querySelectorAll("[tabindex]")) stop.removeAttribute("tabindex");
  table.dispatchEvent(new Event("table:failed"));
  throw error;
}

/** Wraps whatever the browser calls, so that no error leaves a table that only looks alive. */
export const guarded =
  (action) =>
  (...values) => {
    try {
      const result = isRunning() ? action(...values) : undefined;
      return result instanceof Promise ? result.catch(giveUp) : result;
    } catch (error) {
      return giveUp(error);
    }
  };

export function listen(target, type, listener, options) {
  target.addEventListener(type, guarded(listener), { ...options, signal: running.signal });
}

export const on = (name, listener) => listen(table, `table:${name}`, ({ detail }) => listener(detail));

export function emit(name, detail) {
  table.dispatchEvent(new CustomEvent(`table:${name}`, { detail, bubbles: true }));
}
