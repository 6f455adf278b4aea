// @ts-check
// On a narrow screen, each cell stands under its column's title.
for (const table of document.querySelectorAll("table")) {
  const titles = [...table.querySelectorAll("th")].map((title) => title.textContent ?? "");
  table.querySelectorAll("td").forEach((cell) => (cell.dataset.title = titles[cell.cellIndex]));
}

// The browser keeps the reader's place by itself. It forgets only which sections were unfolded, so
// each entry of its history holds those, and they are unfolded again before it scrolls.
const folds = [...document.querySelectorAll("main details")];

const rememberFolds = () => history.replaceState({ open: folds.map((fold) => fold.hasAttribute("open")) }, "");

/** A link into the appendix unfolds it. */
function revealTarget() {
  const target = document.getElementById(location.hash.slice(1));
  target?.closest("details")?.setAttribute("open", "");
  return target;
}

function arrive() {
  const open = history.state?.open;
  if (open) folds.forEach((fold, index) => fold.toggleAttribute("open", Boolean(open[index])));
  else revealTarget()?.scrollIntoView();
  rememberFolds();
}

arrive();
addEventListener("popstate", arrive);
folds.forEach((fold) => fold.querySelector("summary")?.addEventListener("click", () => setTimeout(rememberFolds)));
for (const link of document.querySelectorAll("a")) {
  link.addEventListener("click", () => {
    rememberFolds();
    // Following a link to where the reader has been makes no new entry.
    if (link.href === location.href) revealTarget();
  });
}

const contents = document.querySelector("nav details");
const hasSidebar = matchMedia("(min-width: 1200px)");
const placeContents = () => contents?.toggleAttribute("open", hasSidebar.matches);
placeContents();
hasSidebar.addEventListener("change", placeContents);
contents?.querySelector("ul")?.addEventListener("click", placeContents);

addEventListener("beforeprint", () => {
  const folded = [...document.querySelectorAll("main details:not([open])")];
  const show = (/** @type {boolean} */ open) => folded.forEach((f) => f.toggleAttribute("open", open));
  show(true);
  addEventListener("afterprint", () => show(false), { once: true });
});
