// A slider shows one of the frames that were drawn when the book was built.

customElements.define("book-slider", class extends HTMLElement {
  connectedCallback() {
    const frames = [...this.querySelectorAll(".frame")];
    const input = this.querySelector("input");
    const output = this.querySelector("output");
    // Room for the longest value, so that the track does not move under the reader's finger.
    output.style.minWidth = `${Math.max(...frames.map((frame) => frame.dataset.text.length))}ch`;
    output.ariaHidden = "true";  // the input announces the same text

    const show = () => {
      const chosen = frames[input.valueAsNumber];
      for (const frame of frames) frame.hidden = frame !== chosen;
      output.value = input.ariaValueText = chosen.dataset.text;
    };
    input.addEventListener("input", show);

    // A finger moves the thumb as it lands. If it goes on to scroll the page, the thumb goes back.
    let before;
    input.addEventListener("pointerdown", () => (before = input.value));
    input.addEventListener("pointercancel", () => {
      input.value = before;
      show();
    });
  }
});
