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

// After Back a browser would restore typed words under the page's new stamp, and they would then
// overwrite a colleague's. So the words and the stamp that they were typed under are kept together.
const draftForm = document.querySelector("[data-draft] [name='title']")?.form;
if (draftForm) {
  const [seen, ...words] = ["seen", "title", "note"].map((name) => draftForm.elements[name]);
  const fields = [seen, ...words];
  addEventListener("pageshow", () => {
    const { draft, edited = [] } = history.state ?? {};
    if (edited.some((name) => draft[name] !== draftForm.elements[name].value)) {
      for (const field of fields) field.value = draft[field.name];
    }
  });
  const keep = () => {
    const changed = words.filter((field) => field.value !== field.defaultValue);
    history.replaceState({
      draft: Object.fromEntries(fields.map((field) => [field.name, field.value])),
      edited: changed.map((field) => field.name),
    }, "");
  };
  // Safari limits how often the history may be written.
  let timer;
  draftForm.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(keep, 400);
  });
  draftForm.addEventListener("change", keep);
}
