// Two changes to what the keyboard does in Material.

// The buttons that open the contents and the search are labels, which Tab would pass by.
// Material already presses a label on Enter.
for (const [toggle, ariaLabel] of [["__drawer", "Contents"], ["__search", "Search"]]) {
  const label = document.querySelector(`.md-header__button[for=${toggle}]`);
  Object.assign(label, { tabIndex: 0, role: "button", ariaLabel });
}
for (const label of document.querySelectorAll("label.md-nav__link, .md-nav .md-nav .md-nav__title")) {
  label.tabIndex = 0;
}

// Material turns the page on these keys, and one slip would take a reader away from an exercise.
document.addEventListener("keydown", (event) => {
  if (["n", "p", ".", ","].includes(event.key)) event.stopPropagation();
});
