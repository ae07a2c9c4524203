// A board that nobody is looking at does not refresh.
document.addEventListener("htmx:beforeRequest", (event) => {
  if (event.target.id === "board" && document.hidden) event.preventDefault();
});

// Without the clipboard API the text is left selected, to be copied by hand.
document.addEventListener("click", async (event) => {
  const id = event.target.closest("[data-copy-field]")?.dataset.copyField;
  if (!id) return;
  const field = document.getElementById(id);
  const status = document.getElementById(`${id}-status`);
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    status.textContent = status.dataset.copied;
  } catch {
    status.textContent = status.dataset.selected;
  }
});
