// Search. The index and the library that ranks it load when the dialog first opens.

customElements.define("book-search", class extends HTMLElement {
  static shown = 20;

  connectedCallback() {
    this.home = new URL(this.dataset.home, location);
    this.dialog = this.querySelector("dialog");
    this.input = this.querySelector("input");
    this.status = this.querySelector("[role=status]");
    this.list = this.querySelector("ol");

    this.querySelector("button").addEventListener("click", () => this.open());
    this.querySelector("form button").addEventListener("click", () => this.dialog.close());
    this.list.addEventListener("click", () => this.dialog.close());
    this.input.addEventListener("input", () => this.search());
    this.dialog.addEventListener("keydown", (event) => this.step(event));
    this.querySelector("form").addEventListener("submit", async (event) => {
      event.preventDefault();
      await this.search();
      this.list.querySelector("a")?.click();
    });
    addEventListener("keydown", (event) => {
      if (event.key !== "/" || event.target.matches("input, textarea")) return;
      event.preventDefault();
      this.open();
    });
  }

  open() {
    this.dialog.showModal();
    this.input.select();
    this.search();
  }

  /** The arrow keys move through the results, and Escape closes at once. */
  step(event) {
    if (event.key === "Escape") this.dialog.close();
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    const stops = [this.input, ...this.list.querySelectorAll("a")];
    stops[stops.indexOf(document.activeElement) + by]?.focus();
  }

  loadScript(path) {
    return new Promise((onload, onerror) => {
      const src = new URL(path, this.home);
      document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
    });
  }

  async buildIndex() {
    this.status.textContent = "Loading the index…";
    await Promise.all([this.loadScript("search/lunr.js"), this.loadScript("search/sections.js")]);
    this.sections = new Map(searchSections.map((section) => [section.location, section]));
    lunr.tokenizer.separator = /[^\p{L}\p{N}]+/u;
    return lunr((index) => {
      index.ref("location");
      index.field("title", { boost: 3 });
      index.field("text");
      index.metadataWhitelist = ["position"];
      for (const section of this.sections.values()) {
        index.add(section, { boost: section.location.startsWith("chapters/") ? 4 : 1 });
      }
    });
  }

  async search() {
    let index;
    try {
      index = await (this.index ??= this.buildIndex());
    } catch {
      this.index = null;
      this.status.textContent = "The index did not load. Check the connection and type again.";
      return;
    }
    const words = lunr.tokenizer(this.input.value).filter(lunr.stopWordFilter).map(String);
    const { REQUIRED } = lunr.Query.presence;
    const find = (last) => index.query((query) => {
      query.term(words.slice(0, -1), { presence: REQUIRED });
      query.term(words.at(-1), { presence: REQUIRED, ...last });
    });
    // The last word may be unfinished.
    const unfinished = { wildcard: lunr.Query.wildcard.TRAILING, usePipeline: false };
    let hits = words.length ? find({}) : [];
    if (words.length && !hits.length) hits = find(unfinished);
    hits.sort((a, b) => this.standing(b, words) - this.standing(a, words));

    this.list.replaceChildren(...hits.slice(0, this.constructor.shown).map((hit) => this.result(hit)));
    this.status.textContent = words.length
      ? `${hits.length || "No"} ${hits.length === 1 ? "section" : "sections"} found`
      : "Type a term, a method or the name of a function.";
  }

  /** The section that teaches a term comes first, then one with that very title, then the rest. */
  standing({ ref }, words) {
    const { terms, title } = this.sections.get(ref);
    const spelled = (text) => `${lunr.tokenizer(text).filter(lunr.stopWordFilter).join(" ")} `;
    const asked = `${words.join(" ")} `;
    if (terms.some((term) => spelled(term) === asked)) return 3;
    if (terms.some((term) => spelled(term).startsWith(asked))) return 2;
    return spelled(title) === asked ? 1 : 0;
  }

  result({ ref, matchData }) {
    const make = (tag, ...children) => {
      const element = document.createElement(tag);
      element.append(...children);
      return element;
    };
    const { page, title, text } = this.sections.get(ref);
    const [start, length] = Object.values(matchData.metadata)[0].text?.position[0] ?? [0, 0];
    const before = text.slice(0, start).replace(/^.+?\s(?=.{0,60}$)/s, start > 60 ? "… " : "$&");
    const after = text.slice(start + length).replace(/^(.{110}\S*)\s.+/s, "$1 …");
    const excerpt = make("span", before, make("mark", text.slice(start, start + length)), after);
    const link = make("a", make("small", page === title ? "" : page), make("b", title), excerpt);
    link.href = new URL(ref, this.home);
    return make("li", link);
  }
});
