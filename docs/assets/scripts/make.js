// Builds an element. Its children go in as they are, so text stays text.

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function makeButton(text, onclick, className = "") {
  return make("button", { type: "button", className: `button ${className}`, onclick }, text);
}
