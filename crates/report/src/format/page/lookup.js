// @ts-check
/**
 * @typedef {[number, string, (string | { tie: string })[]]} Row A contender, its time, and its speedups over the rows below.
 * @typedef {[string, string, Row[]]} Size The number, its words, and the rows, fastest first.
 * @typedef {{ name: string, case: string, source: string, focus: string, sizes: Size[] }} Workload
 */

/**
 * Gives a list its choices, and returns the position of the chosen one. It stays if it can.
 * @param {HTMLSelectElement} list
 * @param {string[]} choices
 * @param {number} usual
 */
function offer(list, choices, usual) {
  const kept = choices.indexOf(list.value);
  list.replaceChildren(...choices.map((choice) => new Option(choice, choice)));
  return (list.selectedIndex = kept < 0 ? Math.max(usual, 0) : kept);
}

/** @param {string} word */
const forShell = (word) => (/^[\w./,-]+$/.test(word) ? word : `'${word.replace(/'/g, "'\\''")}'`);

/** @param {Element} box */
function lookUp(box) {
  /** @type {{ study: string, names: string[], workloads: Workload[] }} */
  const { study, names, workloads } = JSON.parse(box.querySelector("script")?.textContent ?? "");
  const lists = box.querySelectorAll("select");
  const workload = workloads[offer(lists[0], workloads.map((each) => each.name), 0)];
  const focus = workload.sizes.findIndex(([size]) => size === workload.focus);
  const [size, place, rows] = workload.sizes[offer(lists[1], workload.sizes.map(([, words]) => words), focus)];
  const first = rows[offer(lists[2], rows.map(([name]) => names[name]), 0)];
  const others = rows.filter((row) => row !== first);
  const second = others[offer(lists[3], others.map(([name]) => names[name]), 0)];

  const [fast, slow] = [first, second].sort((a, b) => rows.indexOf(a) - rows.indexOf(b));
  const [a, b] = [names[fast[0]], names[slow[0]]];
  const ratio = fast[2][rows.indexOf(slow) - rows.indexOf(fast) - 1];
  const result = typeof ratio === "string" ? `The speedup of ${a} is ${ratio}` : `They tie: the ratio is ${ratio.tie}`;
  const sentence = `On ${workload.case}, at ${place}, ${a}${fast[1]}, and ${b}${slow[1]}. ${result}.`;
  const show = (/** @type {string} */ part, /** @type {string} */ text) => box.querySelector(part)?.replaceChildren(text);
  show("li span", sentence);
  show(".notes", CAVEATS.filter(([sign]) => hasMark(sentence, sign)).flat().join(""));
  show("code", `countout chart ${forShell(`${study}/${workload.name}`)} --only ${forShell(`${a},${b}`)} --at ${size} -o chart.svg`);
  box.querySelector("ul")?.setAttribute("data-source", workload.source);
}

for (const box of document.querySelectorAll(".lookup")) {
  box.removeAttribute("hidden");
  box.addEventListener("change", () => lookUp(box));
  lookUp(box);
}
