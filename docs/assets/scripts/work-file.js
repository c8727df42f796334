// Export, Import and Clear, for all of a reader's work.

function exportWork() {
  const href = URL.createObjectURL(new Blob([keptWork.exported()], { type: "application/json" }));
  make("a", { href, download: "workings-work.json" }).click();
}

customElements.define("book-work-file", class extends HTMLElement {
  connectedCallback() {
    this.summary = make("p");
    this.status = make("p", { role: "status" });
    this.picker = make("input", { type: "file", accept: ".json", hidden: true, onchange: () => this.import() });
    const buttons = [
      makeButton("Export", exportWork),
      makeButton("Import", () => this.picker.click()),
      makeButton("Clear", () => this.clear()),
    ];
    Object.assign(this, { role: "group", ariaLabel: "Your work" });
    this.replaceChildren(this.summary, make("div", {}, ...buttons, this.picker), this.status);
    for (const type of ["change", "save"]) keptWork.addEventListener(type, () => this.count());
  }

  count() {
    const ids = Object.values(EXERCISES).flat();
    const done = ids.filter((id) => keptWork.get(id).done).length;
    this.summary.replaceChildren(make("strong", {}, "Your work: "), `${done} of ${ids.length} checked exercises done.`);
  }

  async import() {
    const [file] = this.picker.files;
    const entries = (count) => (count === 1 ? "1 entry" : `${count} entries`);
    try {
      const { added, differing, unsaved } = keptWork.import(await file.text());
      const sentences = [added ? `Added ${entries(added)} from ${file.name}.` : `Nothing was added from ${file.name}.`];
      if (differing) sentences.push(`For ${entries(differing)}, this browser has other work, which stays. To take the file's, export, clear and import again.`);
      if (unsaved) sentences.push(`This browser could not store ${entries(unsaved)}, so keep the file.`);
      this.status.textContent = sentences.join(" ");
    } catch (error) {
      this.status.textContent = `${file.name} was not imported, and nothing has changed. ${error.message}`;
    }
    this.picker.value = "";  // or choosing the same file again would do nothing
  }

  clear() {
    if (!confirm("Clear all your answers, edits and ticks in this browser? Only an exported file can bring them back.")) return;
    keptWork.clear();
    this.status.textContent = "Your work is cleared.";
  }
});
