// Keeps the contents in step with the reader: the page in view, and its current section marked.
{
  const contents = document.getElementById("contents");
  const links = [...contents.querySelectorAll(".sections a")];
  const headingOf = (link) => document.getElementById(decodeURIComponent(link.hash.slice(1)));

  const markSection = () => {
    const reached = (link) => headingOf(link).getBoundingClientRect().top < innerHeight / 3;
    const current = links.findLast(reached);
    for (const link of links) link.ariaCurrent = link === current ? "location" : null;
  };

  const revealPage = () => {
    const entry = contents.querySelector("[aria-current=page]");
    if (entry) contents.scrollTop = entry.offsetTop - contents.clientHeight / 3;
  };

  addEventListener("scroll", markSection, { passive: true });
  contents.addEventListener("toggle", revealPage);
  for (const link of links) link.addEventListener("click", () => contents.hidePopover());
  revealPage();
}
