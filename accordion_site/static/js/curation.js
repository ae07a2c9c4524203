// Conveniences for the curator's pages, all of which also work without them.

const ticks = () => [...document.querySelectorAll('[type="checkbox"][name="deal"]')];

document.addEventListener("change", ({ target }) => {
  const all = document.querySelector("[data-tick-all]");
  if (target === all) {
    for (const tick of ticks()) tick.checked = all.checked;
  } else if (all && target.name === "deal") {
    all.checked = ticks().every((tick) => tick.checked);
    all.indeterminate = !all.checked && ticks().some((tick) => tick.checked);
  } else if (target.matches(".dated input")) {
    const weekday = target.valueAsDate?.toLocaleDateString("en", { weekday: "short", timeZone: "UTC" });
    target.previousElementSibling.textContent = weekday ?? "";
  } else if (target.dataset.mostBytes) {
    // Saves sending a file that the server would refuse.
    const tooLarge = target.files[0]?.size > Number(target.dataset.mostBytes);
    target.setCustomValidity(tooLarge ? target.dataset.tooLarge : "");
    target.reportValidity();
  }
});

// Enter would press the form's first button, which lays the days out again and drops those typed.
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches(".placements input")) event.preventDefault();
});

// Only the list is fetched, so that a report above it stays. A curator who is ticking or typing
// gets a link to the new deals instead.
document.addEventListener("candidates-ready", () => {
  const listing = document.querySelector("#listing");
  if (ticks().some((tick) => tick.checked) || listing.contains(document.activeElement)) return;
  htmx.ajax("GET", listing.dataset.url, { target: listing, select: "#listing", swap: "outerHTML" });
});
