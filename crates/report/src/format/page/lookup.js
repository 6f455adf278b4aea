// @ts-check
/**
 * @typedef {[number, string, (string | { draw: string })[]]} Row A contender, its time, and its speedups over the rows below.
 * @typedef {[string, string, Row[]]} Size The number, its words, and the rows, fastest first.
 * @typedef {{ name: string, case: string, source: string, focus: string, sizes: Size[] }} Workload
 * @typedef {{ study: string, anchor: string, names: string[], workloads: Workload[] }} Study
 */

/**
 * Gives a list its choices, each a value and its words. Returns the position of the wanted one, or else of the usual one.
 * @param {HTMLSelectElement} list
 * @param {string[][]} choices
 * @param {(string | undefined)[]} preferred
 */
function offer(list, choices, preferred) {
  list.replaceChildren(...choices.map(([value, words]) => new Option(words ?? value, value)));
  const positions = preferred.map((wanted) => choices.findIndex(([value]) => value === wanted));
  return (list.selectedIndex = positions.find((position) => position >= 0) ?? 0);
}

/** @param {string} word */
const forShell = (word) => (/^[\w./,@-]+$/.test(word) ? word : `'${word.replace(/'/g, "'\\''")}'`);

/**
 * What the figures say of two contenders.
 * @param {Row[]} rows
 * @param {string[]} names
 * @param {string[]} pair
 */
function compare(rows, names, pair) {
  const timed = rows.filter(([name]) => pair.includes(names[name]));
  const clauses = timed.map(([name, takes]) => names[name] + takes);
  const lacking = pair.filter((name) => !timed.some((row) => names[row[0]] === name));
  const times = [...clauses, ...lacking.map((name) => `${name} has no time`)].join(", and ");
  if (timed.length < 2) return `${times}.`;
  const ratio = timed[0][2][rows.indexOf(timed[1]) - rows.indexOf(timed[0]) - 1];
  return `${times}. ${typeof ratio === "string" ? `The speedup of ${names[timed[0][0]]} is ${ratio}` : ratio.draw}.`;
}

/**
 * Shows a choice of a workload, a size and two contenders, and returns the address that has it.
 * @param {Element} box
 * @param {Study} data
 * @param {string[]} wanted
 */
function lookUp(box, { study, anchor, names, workloads }, wanted) {
  const lists = box.querySelectorAll("select");
  const workload = workloads[offer(lists[0], workloads.map(({ name }) => [name]), [wanted[0]])];
  const sizes = workload.sizes.map(([size, words]) => [size, words]);
  const [size, place, rows] = workload.sizes[offer(lists[1], sizes, [wanted[1], workload.focus])];
  const byTime = rows.map(([name]) => names[name]);
  const first = names[offer(lists[2], names.map((name) => [name]), [wanted[2], ...byTime])];
  const others = names.filter((name) => name !== first);
  const pair = [first, others[offer(lists[3], others.map((name) => [name]), [wanted[3], ...byTime])]];

  const sentence = `On ${workload.case}, at ${place}, ${compare(rows, names, pair)}`;
  const show = (/** @type {string} */ part, /** @type {string} */ text) => box.querySelector(part)?.replaceChildren(text);
  show("li span", sentence);
  show(".notes", CAVEATS.filter(([sign]) => hasMark(sentence, sign)).flat().join(""));
  const selection = `${forShell(`${study}/${workload.name}`)} --only ${forShell(pair.join())} --at ${size}`;
  show("code", `countout chart ${selection} --from . -o chart.svg`);
  box.querySelector("ul")?.setAttribute("data-source", workload.source);

  const address = new URL(location.href);
  address.searchParams.set(study, [workload.name, size, ...pair].join());
  box.querySelector("li a")?.setAttribute("href", `${address.search}#${anchor}`);
  return address;
}

// The address holds each choice, so links, Back and a reload all keep it.
for (const box of document.querySelectorAll(".lookup")) {
  /** @type {Study} */
  const data = JSON.parse(box.querySelector("script")?.textContent ?? "");
  const fromAddress = () => lookUp(box, data, new URLSearchParams(location.search).get(data.study)?.split(",") ?? []);
  box.removeAttribute("hidden");
  box.addEventListener("change", () => {
    const chosen = [...box.querySelectorAll("select")].map((list) => list.value);
    history.replaceState(history.state, "", lookUp(box, data, chosen));
  });
  addEventListener("popstate", fromAddress);
  fromAddress();
}
