// A Copy button on code that can be pasted. Outputs, source listings and the reference get none.

for (const box of document.querySelectorAll(".highlight:not(.doc *, .source *)")) {
  const button = document.createElement("button");
  Object.assign(button, { className: "copy", textContent: "Copy", ariaLive: "polite" });
  button.addEventListener("click", async () => {
    const code = box.querySelector("code");
    const editor = box.querySelector("textarea");  // the reader's version, if there is one
    try {
      await navigator.clipboard.writeText((editor?.value ?? code.textContent).trimEnd() + "\n");
      button.textContent = "Copied";
    } catch {  // a browser may withhold the clipboard, as it does on plain http
      if (editor) editor.select();
      else getSelection().selectAllChildren(code);
      button.textContent = "Selected: copy it now";
    }
    setTimeout(() => (button.textContent = "Copy"), 2000);
  });
  box.append(button);
}
