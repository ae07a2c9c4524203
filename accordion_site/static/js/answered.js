// This page answers a form. Replacing its entry in the history forgets what was sent, so that Back
// and Reload ask for the page anew, and never offer to send the form again.
history.replaceState(history.state, "", location.href);
