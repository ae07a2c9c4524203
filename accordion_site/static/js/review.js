// A review's pages take each other's place in the history, so that Back leads to the game.

document.addEventListener("htmx:beforeOnLoad", (event) => {
  const onward = event.detail.xhr.getResponseHeader("HX-Redirect");
  if (!onward) return;
  event.preventDefault();
  location.replace(onward);
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-replace]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  location.replace(link.href);
});
