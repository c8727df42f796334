// A reader's work, in the browser's own storage. docs/contributing/theme.md gives the format.
// Each entry has its own key and is read afresh, so that two tabs never undo each other's work.
//
// Events: "change" when entries were changed from outside the page's exercises, "save" when one
// of those saved, and "trouble", whose detail is "unsaved" or "damaged".

const keptWork = new (class extends EventTarget {
  FORMAT = "workings-work";
  VERSION = 1;
  #prefix = `${this.FORMAT}:${this.VERSION}:`;
  #unsaved = new Map();  // what storage refused, which lasts as long as the page and can be exported

  constructor() {
    super();
    addEventListener("storage", ({ key }) => (key === null || key.startsWith(this.#prefix)) && this.#tell("change"));
    addEventListener("pageshow", ({ persisted }) => persisted && this.#tell("change"));
  }

  get(id) {
    const text = this.#unsaved.get(id) ?? this.#read(id);
    const entry = parsedJson(text);
    if (this.#isEntry(entry)) return entry;
    if (text !== null) this.#tell("trouble", "damaged");
    return { value: "", right: false, done: false };
  }

  /** A tick, once earned, stays. So does any field that this release does not know. */
  save(id, value, right = false) {
    const before = this.get(id);
    this.#write(id, { ...before, value, right, done: before.done || right });
    this.#tell("save");
  }

  get ids() {
    let keys = [];
    try {
      keys = Object.keys(localStorage).filter((key) => key.startsWith(this.#prefix));
    } catch {}  // blocked, so nothing is there
    return [...new Set([...keys.map((key) => key.slice(this.#prefix.length)), ...this.#unsaved.keys()])].sort();
  }

  /** The text of a file that holds every entry, also those for which the book has no place. */
  exported() {
    const entries = this.ids.map((id) => [id, this.get(id)]).filter(([, entry]) => !this.#isEmpty(entry));
    return JSON.stringify({ format: this.FORMAT, version: this.VERSION, entries: Object.fromEntries(entries) }, null, 2);
  }

  /** Add a file's entries and ticks. Where both have a value, the one that is here stays. */
  import(text) {
    const counts = { added: 0, differing: 0, unsaved: 0 };
    for (const [id, theirs] of this.#entriesOf(text)) {
      const ours = this.get(id);
      const merged = { ...(ours.value ? { ...theirs, ...ours } : { ...ours, ...theirs }), done: ours.done || theirs.done };
      if (theirs.value && merged.value !== theirs.value) counts.differing += 1;
      if (merged.value !== ours.value || merged.done !== ours.done) counts.added += 1;
      if (!this.#write(id, merged)) counts.unsaved += 1;
    }
    this.#tell("change");
    return counts;
  }

  clear() {
    for (const id of this.ids) this.#write(id, { value: "", done: false });
    this.#unsaved.clear();
    this.#tell("change");
  }

  #entriesOf(text) {
    const { format, version, entries } = parsedJson(text) ?? {};
    if (format !== this.FORMAT) throw new Error("It is damaged, or not a file of work from this book. Choose one that Export made.");
    if (version > this.VERSION) throw new Error("This file comes from a newer edition of the book. Import it there.");
    const isWhole = version === this.VERSION && entries?.constructor === Object && Object.values(entries).every(this.#isEntry);
    if (!isWhole) throw new Error("This file is damaged. Export it again.");
    return Object.entries(entries);
  }

  #isEntry(entry) {
    return typeof entry?.value === "string" && typeof entry.right === "boolean" && typeof entry.done === "boolean";
  }

  #isEmpty({ value, right, done, ...unknown }) {
    return !value && !done && !Object.keys(unknown).length;
  }

  #read(id) {
    try {
      return localStorage.getItem(this.#prefix + id);
    } catch {
      return null;  // blocked, which the first write reports
    }
  }

  #write(id, entry) {
    try {
      if (this.#isEmpty(entry)) localStorage.removeItem(this.#prefix + id);
      else localStorage.setItem(this.#prefix + id, JSON.stringify(entry));
      this.#unsaved.delete(id);
      return true;
    } catch {
      this.#unsaved.set(id, JSON.stringify(entry));
      this.#tell("trouble", "unsaved");
      return false;
    }
  }

  #tell(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
})();

/** What a text holds as JSON, or null if it is none. */
function parsedJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
