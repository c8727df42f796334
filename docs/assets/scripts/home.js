// The home page opens with one cell's arithmetic on show, as if the reader had pointed at it.

document.fonts.ready.then(() => {
  const cell = document.querySelector(".opening [role=grid] tbody tr:nth-child(2) > :last-child");
  cell?.dispatchEvent(new PointerEvent("pointermove"));
});
