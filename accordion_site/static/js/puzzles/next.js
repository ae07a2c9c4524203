// "Next puzzle" and "Next mistake". Without this script their form loads the next page.

import { tell } from "../table/notes.js";
import { byId, listen, mark, table } from "../table/page.js";
import { post } from "../table/server.js";
import { changeRow } from "./change.js";

async function fetchNext(event) {
  const { target: form, submitter: button } = event;
  if (event.defaultPrevented || !button?.hasAttribute("data-next-row")) return;
  event.preventDefault();
  if (form.hasAttribute("aria-busy")) return;
  const url = button.formAction;
  mark(form, "aria-busy", true);
  const { status, state, message } = await post(url, {});
  mark(form, "aria-busy", undefined);
  // No mistake is left, which their page says.
  if (status === 404) return location.assign(url);
  if (!state) return tell(message ?? form.dataset.unreachable);
  history.replaceState(null, "", state.page);
  mark(byId("hint"), "formaction", state.hintUrl);
  changeRow(state);
  scrollTo(0, 0);
}

if (table.classList.contains("scripted")) listen(document, "submit", fetchNext);
