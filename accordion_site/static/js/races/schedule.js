// The form for an event takes its times in the reader's zone, and shows only the fields that apply.

const { zone, weekly, day } = document.getElementById("schedule").elements;

if (!("chosen" in zone.dataset)) zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone ?? zone.value;
document.getElementById("zone-name").textContent = zone.value.replaceAll("_", " ");

const now = new Date();
day.min = new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
day.value ||= day.min;

function showFields() {
  const kind = weekly?.value || "race";
  for (const fields of document.querySelectorAll("[data-only-for]")) fields.hidden = fields.dataset.onlyFor !== kind;
}

weekly?.addEventListener("change", showFields);
showFields();
