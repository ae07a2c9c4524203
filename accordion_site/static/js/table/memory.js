// What this tab remembers of its game across a reload. A browser may refuse to store anything.

const game = document.getElementById("table").dataset.key;

export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(`${game} ${name}`));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    sessionStorage.setItem(`${game} ${name}`, JSON.stringify(value));
  } catch {
    // The page still works; it only forgets.
  }
}
