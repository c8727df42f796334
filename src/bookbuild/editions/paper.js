// Turns the pages in paper.html into one document for print. pdf.py calls the first two functions.

const SMALLEST_ZOOM = 0.75;

async function prepare(siteUrl) {
  for (const unseen of document.querySelectorAll(".frame:not([data-panel]), .fold:not(.given), .given > .highlight")) unseen.remove();
  for (const folded of document.querySelectorAll("details")) folded.open = true;
  for (const tabs of document.querySelectorAll(".tabbed-set")) unfoldTabs(tabs);
  const articles = [...document.querySelectorAll("article:not(#solutions)")];
  for (const article of articles) {
    separateIds(article);
    joinLinks(article, articles, siteUrl);
    addHeads(article);
  }
  const back = document.querySelector("#solutions");
  addHeads(back);
  for (const article of articles) moveSolutions(article, back);
  await Promise.all([...document.fonts].map((font) => font.load()));
  fitWidths();
}

function numberContents(numbers) {
  for (const link of document.querySelectorAll(".contents a, a.to-page")) {
    link.dataset.page = numbers[link.hash.slice(1)];
  }
}

// Material prints tabs in order by CSS alone. A PDF's text must be in that order too.
function unfoldTabs(tabs) {
  const labels = tabs.querySelectorAll(":scope > .tabbed-labels > label");
  const blocks = tabs.querySelectorAll(":scope > .tabbed-content > .tabbed-block");
  tabs.replaceChildren(...[...labels].flatMap((label, position) => [label, blocks[position]]));
}

// Two pages may use the same id, so each id gets that of its page in front.
function separateIds(article) {
  for (const element of article.querySelectorAll("[id]")) element.id = `${article.id}-${element.id}`;
  for (const shape of article.querySelectorAll("svg *")) {
    for (const attribute of shape.attributes) {
      const start = attribute.localName === "href" ? /^#/ : /url\(#/;
      if (start.test(attribute.value)) attribute.value = attribute.value.replace(start, `$&${article.id}-`);
    }
  }
}

// A link to a page that is not printed leads to the hosted book, or else becomes text.
function joinLinks(article, articles, siteUrl) {
  const home = siteUrl ?? "file:///";
  for (const link of article.querySelectorAll("a[href]")) {
    const written = link.getAttribute("href");
    if (URL.canParse(written)) continue;
    const url = new URL(written, home + article.dataset.address);
    const target = articles.find((other) => new URL(other.dataset.address, home).pathname === url.pathname);
    if (target) link.href = `#${target.id}${url.hash.replace("#", "-")}`;
    else if (siteUrl) link.href = url;
    else link.removeAttribute("href");
  }
}

// The chapter's number goes into its title, and so into its bookmark and its running head.
function addHeads(article) {
  const title = article.querySelector("h1");
  if (article.dataset.number) title.prepend(`${article.dataset.number}. `);
  article.style.page = article.id;
  const style = document.head.appendChild(document.createElement("style"));
  style.textContent = `@page ${article.id} { @top-left { content: ${JSON.stringify(title.textContent)}; } }`;
}

// A solution leaves its page number behind, so that a reader can try the question first.
function moveSolutions(article, back) {
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const solutions = article.querySelectorAll(".exercise > .solution, book-practice > .solved");
  if (solutions.length) back.append(make("h2", { textContent: article.querySelector("h1").textContent }));
  for (const [position, solution] of solutions.entries()) {
    const question = solution.parentElement;
    const title = question.dataset.label ?? question.querySelector(".number").textContent;
    const section = make("section", { id: `${article.id}-solution-${position}`, className: "solution-of" });
    solution.querySelector("summary").remove();
    section.append(make("p", { className: "eyebrow", textContent: title }), ...solution.childNodes);
    back.append(section);
    solution.replaceWith(make("a", { className: "to-page", href: `#${section.id}`, textContent: "Solution on page" }));
  }
}

// Paper cannot scroll, so what is too wide shrinks. Code wraps if it would become too small.
function fitWidths() {
  const boxes = document.querySelectorAll("pre, .table-scroll, table:not(.workings), math[display=block]");
  const zooms = [...boxes].map((box) => [box, box.clientWidth / box.scrollWidth]);
  for (const [box, zoom] of zooms.filter(([, zoom]) => zoom < 1)) {
    if (box.matches("pre") && zoom < SMALLEST_ZOOM) box.classList.add("wrapped");
    else box.style.zoom = 0.97 * zoom;
  }
}
