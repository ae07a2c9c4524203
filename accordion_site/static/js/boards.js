// A board that nobody is looking at does not refresh.
document.addEventListener("htmx:beforeRequest", (event) => {
  if (event.target.id === "board" && document.hidden) event.preventDefault();
});

// A board says "Live" only while its refreshes arrive.
const page = document.documentElement;
page.dataset.refresh = "live";

document.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (target.id === "board") page.dataset.refresh = detail.successful ? "live" : "stalled";
});

// A refresh must not fold up a list that the reader has opened.
if (window.Idiomorph) {
  window.Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name) => name !== "open";
}
