// "Use my file", for blocks with a line like   path, label = datasets.path("penguins"), "species"
// It rewrites that line in all of them. The file goes to the worker and nowhere else.

import { make } from "./elements.js";
import { files } from "./python.js";

const STAND_IN = /^path(, label)? = datasets\.path\(/m;
const TEXT = String.raw`"(?:[^"\\]|\\.)*"`;
const SOURCE = String.raw`(?:datasets\.path\(${TEXT}\)|${TEXT})`;
const PATH = new RegExp(`^(path(?:, label)? = )${SOURCE}`, "m");
const LABEL = new RegExp(`^(path, label = ${SOURCE}, )${TEXT}`, "m");

export function offerFilePicker(allBlocks) {
  const blocks = allBlocks.filter((block) => STAND_IN.test(block.bookCode));
  const labelFields = new Map();

  const rewrite = (pattern, text) => {
    for (const block of blocks) {
      block.edit(block.code.replace(pattern, (_, start) => start + JSON.stringify(text)));
    }
  };

  const useLabel = (name) => {
    for (const field of labelFields.values()) field.value = name;
    if (name) rewrite(LABEL, name);
  };

  const useFile = async (picked) => {
    // A copy, since a browser can no longer read a picked file once it has been saved again.
    const { name } = picked;
    files.splice(0, Infinity, new File([await picked.arrayBuffer()], name));
    rewrite(PATH, name);
    for (const block of blocks) {
      block.output.replaceChildren();  // it was about other data
      block.say(`Using ${picked.name}. Press Run.`);
    }
    for (const field of labelFields.values()) field.parentElement.hidden = false;
    useLabel([...labelFields.values()][0]?.value ?? "");
  };

  for (const block of blocks) {
    const picker = make("input", { type: "file", hidden: true });
    picker.addEventListener("change", async () => {
      if (picker.files.length) await useFile(picker.files[0]);
      picker.value = "";  // so that the same file, once mended, can be picked again
    });
    const button = make("button", { className: "button", textContent: "Use my file", onclick: () => picker.click() });
    block.resetButton.after(button, picker);

    if (LABEL.test(block.bookCode)) {
      const field = make("input", { type: "text", spellcheck: false, autocapitalize: "off" });
      field.addEventListener("input", () => useLabel(field.value));
      picker.after(make("label", { hidden: true }, "Column to predict ", field));
      labelFields.set(block, field);
    }
  }
}
