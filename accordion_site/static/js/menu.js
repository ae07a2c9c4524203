// The site's menu opens without a script. This closes it on Escape, or when it is left.

const menu = document.querySelector(".site-menu");

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || !menu.open) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

menu.nextElementSibling.addEventListener("focusout", ({ relatedTarget }) => {
  if (relatedTarget && !relatedTarget.closest(".site-menu, .site-nav")) menu.open = false;
});

addEventListener("pagehide", () => {
  menu.open = false;
});
