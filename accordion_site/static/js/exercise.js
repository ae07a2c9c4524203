// What an exercise adds to the table: an address that keeps its position, and a marked rank.

const table = document.getElementById("table");

function markSweepers() {
  for (const pile of table.querySelectorAll("#row .pile")) {
    pile.classList.toggle("sweeper", pile.dataset.top[0] === table.dataset.sweeper);
  }
}

table.addEventListener("table:saved", ({ detail }) => history.replaceState(null, "", detail.url));
table.addEventListener("table:drawn", markSweepers);
markSweepers();
