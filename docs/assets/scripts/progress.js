// Ticks on the exercises that are done, and their count beside each page in the contents.
{
  const site = new URL("../..", document.currentScript.src);
  const idsByPage = new Map(Object.entries(EXERCISES).map(([url, ids]) => [new URL(url, site).href, ids]));
  const isDone = (id) => keptWork.get(id).done;

  function showProgress() {
    for (const element of document.querySelectorAll("article [data-id]")) {
      element.toggleAttribute("data-done", isDone(element.dataset.id));
    }
    for (const link of document.querySelectorAll("a.md-nav__link, .overview a, label.md-nav__link--active")) {
      const ids = idsByPage.get(link.href ?? link.nextElementSibling.href) ?? [];
      const done = ids.filter(isDone).length;
      link.querySelector(".progress")?.remove();
      if (!done) continue;
      const text = done === ids.length ? `✓ ${done}/${done}` : `${done}/${ids.length}`;
      const count = make("span", { className: "progress", role: "img", ariaLabel: `${done} of ${ids.length} done` }, text);
      count.style.setProperty("--done", `${(100 * done) / ids.length}%`);
      link.append(count);
    }
  }

  keptWork.addEventListener("change", showProgress);
  keptWork.addEventListener("save", showProgress);
}
