// Keeps what answer boxes and editable blocks report, gives it back to them, and says so if it cannot.
{
  const TROUBLES = {
    unsaved: "Your work is not being kept: this browser's storage is full or blocked. Export it before you leave this page.",
    damaged: "Some of your work was not kept: this browser's copy is damaged. Do that part again, or import a file that has it.",
  };
  const holds = new WeakMap();  // the value that each element is known to show

  function restoreWork() {
    for (const element of document.querySelectorAll("article [data-id]:not(book-practice)")) {
      const { value, right } = keptWork.get(element.dataset.id);
      if (value === (holds.get(element) ?? "")) continue;
      holds.set(element, value);
      element.dispatchEvent(new CustomEvent("book-restore", { detail: { value, right } }));
    }
  }

  document.addEventListener("book-work", ({ target, detail: { id, value, right } }) => {
    holds.set(target, value ?? "");
    keptWork.save(id, value ?? "", Boolean(right));
  });
  keptWork.addEventListener("change", restoreWork);
  document.addEventListener("DOMContentLoaded", () => keptWork.dispatchEvent(new Event("change")));

  const told = new Set();  // each trouble is told once on a page
  keptWork.addEventListener("trouble", ({ detail: trouble }) => {
    if (told.has(trouble)) return;
    told.add(trouble);
    const buttons = [makeButton("Export", exportWork), makeButton("Close", () => notice.remove())];
    const notice = make("div", { className: "not-kept", role: "alert" }, make("p", {}, TROUBLES[trouble]), ...buttons);
    document.querySelector(".not-kept")?.remove();
    document.querySelector("article").append(notice);
  });
}
