// Back can bring a page out of memory, as it was before the game that it led to.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});
