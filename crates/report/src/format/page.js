// @ts-check
"use strict";

/**
 * Some browsers offer no clipboard API to a page opened from disk, so there is a second way.
 * @param {string} text
 * @returns {Promise<boolean>} whether the text was copied
 */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const area = document.createElement("textarea");
    area.value = text;
    area.style.position = "fixed";
    document.body.append(area);
    area.select();
    const copied = document.execCommand("copy");
    area.remove();
    return copied;
  }
}

for (const button of document.querySelectorAll("button")) {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    const text = button.dataset.copy ?? button.parentElement?.previousElementSibling?.textContent;
    button.textContent = (await copy(text ?? "")) ? "Copied" : "Not copied";
    setTimeout(() => (button.textContent = label), 1500);
  });
}

// A link into the appendix unfolds it.
function revealTarget() {
  const target = document.getElementById(location.hash.slice(1));
  const section = target?.closest("details");
  if (target && section) {
    section.open = true;
    target.scrollIntoView();
  }
}
revealTarget();
addEventListener("hashchange", revealTarget);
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
  }
});
document.querySelectorAll(".scroll").forEach((box) => overflow.observe(box));

/**
 * Shows the value of the chart's point that is nearest to the pointer, and of any that it hides.
 * @param {PointerEvent} event
 */
function showValue(event) {
  const REACH = 24;
  const OVERLAP = 2;
  const label = document.getElementById("value");
  const chart = event.target instanceof Element ? event.target.closest("svg") : null;
  const points = [...(chart?.querySelectorAll("circle") ?? [])].map((circle) => {
    const { left, top, width, height } = circle.getBoundingClientRect();
    const [x, y] = [left + width / 2, top + height / 2];
    return { circle, x, y, distance: Math.hypot(x - event.clientX, y - event.clientY) };
  });
  const [nearest] = points.filter((p) => p.distance < REACH).sort((a, b) => a.distance - b.distance);
  document.querySelector("circle.chosen")?.classList.remove("chosen");
  if (!label) return;
  label.hidden = !nearest;
  if (!nearest) return;
  nearest.circle.classList.add("chosen");
  const here = points.filter((p) => Math.hypot(p.x - nearest.x, p.y - nearest.y) < OVERLAP);
  label.textContent = here.map((p) => p.circle.dataset.value).join("\n");
  label.style.left = "0";
  const rightmost = document.documentElement.clientWidth - label.offsetWidth - 8;
  label.style.left = `${Math.max(8, Math.min(nearest.x - label.offsetWidth / 2, rightmost))}px`;
  label.style.top = `${scrollY + nearest.y - label.offsetHeight - 14}px`;
}
addEventListener("pointermove", showValue);
addEventListener("pointerdown", showValue);
