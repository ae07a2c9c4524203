// Puts what was typed back into the form that could not be sent.

const notice = document.getElementById("draft");
const typed = new Map(JSON.parse(notice.querySelector("[type='application/json']").textContent));
const action = new URL(notice.dataset.action, location.href).href;

const leadsThere = (address) => new URL(address ?? "", location.href).href.split("#")[0] === action;
const isTarget = (form) =>
  !notice.contains(form) &&
  (leadsThere(form.getAttribute("action")) ||
    [...form.elements].some((button) => button.hasAttribute("formaction") && leadsThere(button.formAction)));

// Forms that share an address differ in their fields, or in what the hidden ones hold.
function likeness(form) {
  const known = [...form.elements].filter(({ name }) => typed.has(name));
  return known.length + known.filter(({ name, value }) => typed.get(name).includes(value)).length;
}

// Hidden fields too: one may say which version was edited, and so protect a colleague's change.
function restore(form) {
  const left = structuredClone(typed);
  for (const field of form.elements) {
    const values = typed.get(field.name) ?? [];
    if (field.matches("[type=checkbox], [type=radio]")) {
      field.checked = values.includes(field.value);
    } else if (field.matches("select[multiple]")) {
      for (const option of field.options) option.selected = values.includes(option.value);
    } else if (left.get(field.name)?.length && !field.matches("button, [type=submit], [type=file]")) {
      field.value = left.get(field.name).shift();
    }
  }
  for (let fold = form.closest("details"); fold; fold = fold.parentElement.closest("details")) {
    fold.open = true;
  }
}

const [form] = [...document.forms].filter(isTarget).sort((a, b) => likeness(b) - likeness(a));
const hasField = (name) => [...form.elements].some((field) => field.name === name);
if (form) restore(form);
// A later step of a form has fields that its first page lacks. The notice's button sends those.
if (form && [...typed.keys()].every(hasField)) {
  notice.querySelector("form")?.remove();
  notice.querySelector("[data-restored]").hidden = false;
}
