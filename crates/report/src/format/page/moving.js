// @ts-check
// A link into the appendix unfolds it.
function revealTarget() {
  const target = document.getElementById(location.hash.slice(1));
  const section = target?.closest("details");
  if (target && section) {
    section.open = true;
    target.scrollIntoView();
  }
}

const folds = [...document.querySelectorAll("main details")];
const PLACE = `countout ${location.pathname}`;

/** Where the reader is: the sections that are open, and how far down. */
const place = () => ({ open: folds.map((fold) => fold.hasAttribute("open")), y: scrollY });

/** @param {ReturnType<typeof place> | null} left */
function returnTo(left) {
  if (!left) return revealTarget();
  folds.forEach((fold, index) => fold.toggleAttribute("open", Boolean(left.open[index])));
  scrollTo(0, left.y);
}

function remember() {
  history.replaceState(place(), "");
  try {
    sessionStorage.setItem(PLACE, JSON.stringify(place()));
  } catch {
    // Without storage, only the browser's own Back finds the place.
  }
}

function arrive() {
  try {
    const isBack = location.hash === "#all_back" && !history.state;
    returnTo(isBack ? JSON.parse(sessionStorage.getItem(PLACE) ?? "null") : history.state);
  } catch {
    revealTarget();
  }
}

// The browser goes to the address' anchor as the page loads, so this comes after that.
addEventListener("load", () => setTimeout(arrive));
addEventListener("hashchange", arrive);
addEventListener("pagehide", remember);
document.querySelectorAll("a").forEach((link) => link.addEventListener("click", remember));
for (const link of document.querySelectorAll("a[href^='#']")) {
  // Following the same link twice changes no hash.
  link.addEventListener("click", () => setTimeout(revealTarget));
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

const overflow = new ResizeObserver((changes) => {
  for (const { target } of changes) {
    target.classList.toggle("overflowing", target.scrollWidth > target.clientWidth + 1);
    // The second key column sticks beside the first.
    const first = target.querySelector("th")?.getBoundingClientRect().width;
    if (target instanceof HTMLElement) target.style.setProperty("--first", `${first}px`);
  }
});
document.querySelectorAll(".scroll").forEach((box) => overflow.observe(box));
