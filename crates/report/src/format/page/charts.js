// @ts-check
/**
 * Shows the value of the chart's point that is nearest to the pointer, and of any that it hides.
 * @param {PointerEvent} event
 */
function showValue(event) {
  const REACH = 24;
  const OVERLAP = 2;
  const label = document.getElementById("value");
  const chart = event.target instanceof Element ? event.target.closest("svg") : null;
  const values = chart?.parentElement?.querySelector("svg")?.dataset.values?.split("\n") ?? [];
  const points = (chart?.dataset.spots?.match(/\S+/g) ?? []).map((spot, index) => {
    const { x, y } = new DOMPoint(...spot.split(",").map(Number)).matrixTransform(chart?.getScreenCTM() ?? undefined);
    return { value: values[index], x, y, distance: Math.hypot(x - event.clientX, y - event.clientY) };
  });
  const [nearest] = points.filter((p) => p.distance < REACH).sort((a, b) => a.distance - b.distance);
  if (!label) return;
  label.hidden = !nearest;
  if (!nearest) return;
  const here = points.filter((p) => Math.hypot(p.x - nearest.x, p.y - nearest.y) < OVERLAP);
  label.textContent = here.map((p) => p.value).join("\n");
  label.style.left = "0";
  const rightmost = document.documentElement.clientWidth - label.offsetWidth - 8;
  label.style.left = `${Math.max(8, Math.min(nearest.x - label.offsetWidth / 2, rightmost))}px`;
  label.style.top = `${scrollY + nearest.y - label.offsetHeight - 14}px`;
}
addEventListener("pointermove", showValue);
addEventListener("pointerdown", showValue);

/**
 * The chart as a file of its own, in the page's present colours.
 * @param {SVGSVGElement} chart
 * @param {boolean} isDark
 * @param {boolean} asPng
 * @returns {Promise<Blob | null>}
 */
async function asFile(chart, isDark, asPng) {
  const { width, height } = chart.viewBox.baseVal;
  const page = getComputedStyle(document.body).backgroundColor;
  const shapes = [...chart.children].map((shape) => new XMLSerializer().serializeToString(shape)).join("");
  const text =
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" ` +
    `font-family="${chart.getAttribute("font-family")}"><rect width="100%" height="100%" fill="${page}"/>` +
    `${shapes.replace(/light-dark\((#\w+),(#\w+)\)/g, isDark ? "$2" : "$1")}</svg>`;
  if (!asPng) return new Blob([text], { type: "image/svg+xml" });
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(text)}`;
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width: 2 * width, height: 2 * height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

// The files beside the page are wide and light. Any other form is made here.
for (const link of document.querySelectorAll("figure a")) {
  link.addEventListener("click", async (event) => {
    const chart = [...(link.closest("figure")?.querySelectorAll("svg") ?? [])].find((svg) => svg.getClientRects().length);
    const isDark = matchMedia("(prefers-color-scheme: dark)").matches;
    const form = `${chart?.classList.contains("narrow") ? "-narrow" : ""}${isDark ? "-dark" : ""}`;
    if (!chart || !form) return;
    event.preventDefault();
    const name = decodeURIComponent(link.getAttribute("href") ?? "").replace("/", "-");
    const file = await asFile(chart, isDark, name.endsWith(".png"));
    const download = name.replace(/(?=\.\w+$)/, form);
    if (file) Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download }).click();
  });
}
