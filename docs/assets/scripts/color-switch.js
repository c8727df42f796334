// The button that turns the page light or dark. Until it is used, the system's setting holds.

customElements.define("color-switch", class extends HTMLElement {
  connectedCallback() {
    const button = this.querySelector("button");
    const chosen = document.documentElement.dataset;
    const system = matchMedia("(prefers-color-scheme: dark)");
    const isDark = () => (chosen.colors ? chosen.colors === "dark" : system.matches);
    const show = () => button.setAttribute("aria-pressed", isDark());

    button.addEventListener("click", () => {
      chosen.colors = isDark() ? "light" : "dark";
      show();
      __md_set("colors", chosen.colors);  // Material's helper for local storage
    });
    system.addEventListener("change", show);
    show();
  }
});
