// Puts back what was typed into a form that accounts/stale_forms.py turned back.

const UNSENT = "#unsent";

const senderOf = (form) => form.elements.made_for?.value.split(" ")[0];

// `sent` is the form that led to this page. It waits in `store` while its sender signs in.
export function restoreDraft(sent, store) {
  const here = location.pathname + location.search + location.hash;
  const ways = [here, new URLSearchParams(location.search).get("next")];
  if (sent && ways.includes(sent.page + UNSENT)) store("draft", sent);
  if (location.hash !== UNSENT) return;
  history.replaceState(history.state, "", location.pathname + location.search);
  const draft = store("draft", null);
  if (!draft || draft.page + UNSENT !== here) return;
  const isTarget = (form) =>
    ["guest", senderOf(form)].includes(draft.sender) &&
    (form.getAttribute("action") === draft.action ||
      [...form.elements].some((each) => draft.action && each.getAttribute("formaction") === draft.action));
  // Forms that share an address differ in their fields, or in what the hidden ones hold.
  const likeness = (form) =>
    [...form.elements].flatMap((field) =>
      draft.fields.filter(([name, value]) => name === field.name && (field.type !== "hidden" || value === field.value)),
    ).length;
  const [form] = [...document.forms].filter(isTarget).sort((a, b) => likeness(b) - likeness(a));
  if (form) fill(form, draft.fields);
}

// Hidden fields too: one may say which version was edited, and so protect a colleague's change.
function fill(form, fields) {
  for (const field of form.elements) {
    const values = fields.filter(([name]) => name === field.name).map(([, value]) => value);
    if (field.matches("[type=checkbox], [type=radio]")) {
      field.checked = values.includes(field.value);
    } else if (field.matches("select[multiple]")) {
      for (const option of field.options) option.selected = values.includes(option.value);
    } else if (values.length === 1 && !field.matches("button, [type=submit], [type=file]")) {
      field.value = values[0];
    }
  }
  for (let fold = form.closest("details"); fold; fold = fold.parentElement.closest("details")) {
    fold.open = true;
  }
}
