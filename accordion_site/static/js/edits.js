// After Back a browser would restore typed text under the page's new `seen`, and it would then
// overwrite a colleague's. So the text and the `seen` that it was typed under are kept together.

const TYPED = "textarea, select, input:not([type=hidden], [type=file], [type=submit], [type=password])";

const isTick = (field) => field.matches("[type=checkbox], [type=radio]");
const read = (field) => (isTick(field) ? field.checked : field.value);

function guard(form, number) {
  form.autocomplete = "off";
  const key = `edit ${number} ${form.getAttribute("action")}`;
  const fields = [...form.querySelectorAll(TYPED)].filter((field) => field.name && !field.multiple);
  const drawn = fields.map(read);

  function keep() {
    const typed = fields.map(read);
    const edited = typed.map((value, place) => value !== drawn[place]);
    const draft = { seen: form.elements.seen.value, typed, edited };
    history.replaceState({ ...history.state, [key]: draft }, "");
  }

  // Safari limits how often the history may be written.
  let timer;
  form.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(keep, 400);
  });
  form.addEventListener("change", keep);

  const { seen, typed, edited } = history.state?.[key] ?? {};
  const isUnsaved = (value, place) => edited[place] && value !== drawn[place];
  if (typed?.length !== fields.length || !typed.some(isUnsaved)) return;
  form.elements.seen.value = seen;
  fields.forEach((field, place) => (field[isTick(field) ? "checked" : "value"] = typed[place]));
}

[...document.forms].filter((form) => form.elements.seen).forEach(guard);
