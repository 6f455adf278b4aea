// Tries a report's scripts in a real browser, through WebDriver. .ci/browsers starts it.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";

const [port, capabilities, folder] = process.argv.slice(2);
const page = pathToFileURL(`${folder}/index.html`).href;
const pause = () => new Promise((resolve) => setTimeout(resolve, 100));

async function send(path, body, method = "POST") {
  const headers = { "Content-Type": "application/json" };
  const reply = await fetch(`http://127.0.0.1:${port}/session${path}`, { method, headers, body: JSON.stringify(body) });
  const { value } = await reply.json();
  assert.ok(reply.ok, `${path}: ${value?.message}`);
  return value;
}

const { sessionId } = await send("", { capabilities: { alwaysMatch: JSON.parse(capabilities) } });
const ask = (path, body = {}) => send(`/${sessionId}/${path}`, body);
const run = (script, ...args) => ask("execute/sync", { script, args });

/** The deadline only turns a hang into a failure. */
async function until(condition) {
  for (let tries = 0; !(await run(`return Boolean(${condition})`)); tries++) {
    if (tries === 100) assert.fail(`never true: ${condition}, at ${await run("return [location.href, scrollY]")}`);
    await pause();
  }
}

async function open(anchor) {
  await ask("url", { url: "about:blank" });
  await ask("url", { url: page + anchor });
}

async function find(css) {
  const element = await ask("element", { using: "css selector", value: css });
  await run("arguments[0].scrollIntoView({ block: 'center' })", element);
  return Object.values(element)[0];
}

const click = async (css) => ask(`element/${await find(css)}/click`);

/** Presses a button, and pastes what it copied. */
async function copied(css) {
  await click(css);
  await until(`document.querySelector(${JSON.stringify(css)}).textContent === "Copied"`);
  await run("document.querySelector('main').append(Object.assign(document.createElement('textarea'), { id: 'paste' }))");
  await click("#paste");
  const keys = [["keyDown", "\uE009"], ["keyDown", "v"], ["keyUp", "v"], ["keyUp", "\uE009"]];
  await ask("actions", { actions: [{ type: "key", id: "keys", actions: keys.map(([type, value]) => ({ type, value })) }] });
  await until("document.getElementById('paste').value");
  return run("const area = document.getElementById('paste'); area.remove(); return area.value");
}

const isInView = (id) => `(({ top, height }) => height && top >= 0 && top < innerHeight)(document.getElementById("${id}").getBoundingClientRect())`;

try {
  await ask("window/rect", { width: 1300, height: 900 });
  await open("");
  assert.match(await copied("#cards--conclusion--1 button"), /^On cards \(BOJ 2164\): On 500,000 cards.*\.\n\nSource: countout /);
  assert.match(await copied("figure button"), /^countout chart balloons\S* .* -o chart\.svg$|^countout chart 'balloons.* -o chart\.svg$/);
  const csv = (await copied("p.actions[data-source] button:last-child")).split("\n");
  assert.match(csv[0], /^study,workload,size,fastest,time,time_lo,time_hi,time_unit,.*,caveat,source$/);
  assert.match(csv[1], /^balloons,random,1000,.*,ns,.*"countout .*"$/);

  await run(`const lists = document.querySelector(".lookup").querySelectorAll("select");
    ["far-left", "N = 10", "fenwick", "full-rotation"].forEach((choice, index) => {
      lists[index].value = choice;
      lists[index].dispatchEvent(new Event("change", { bubbles: true }));
    });`);
  assert.match(
    await copied(".lookup li button"),
    /workload far-left .* at N = 10, fenwick takes .*, and full-rotation takes .*\. The speedup of fenwick is [\d.]+× \(.*\)\. This rests on the same input repeated.*\n\nSource: /,
  );
  assert.equal(await copied(".lookup p.actions button"), "countout chart balloons/far-left --only fenwick,full-rotation --at 10 -o chart.svg");

  const finding = "josephus--k-n--1000--over-naive";
  await open(`#${finding}`);
  await until(isInView(finding));

  // Both ways back from a judged program's page, and Back from a chart's file.
  const ways = [
    ["a[href^='judged/']", () => click("a[href*='#all_back']")],
    ["a[href^='judged/']", () => ask("back")],
    ["figure a", () => ask("back")],
  ];
  for (const [link, goBack] of ways) {
    await open("#balloons--thresholds");
    await until(isInView("balloons--thresholds"));
    await run("document.getElementById('balloons--workload--random').closest('details').open = true");
    const css = `section + section details[open] ${link}`;
    await find(css);
    const left = await run("return scrollY");
    await click(css);
    await until(`!location.href.startsWith("${page}")`);
    await goBack();
    await until(`location.href.startsWith("${page}") && Math.abs(scrollY - ${left}) < 3`);
    assert.equal(await run("return document.querySelectorAll('main details[open]').length"), 2);
  }

  await ask("window/rect", { width: 600, height: 900 });
  await open("");
  await run("URL.createObjectURL = (file) => { window.made = file; return '#'; }");
  await click("figure a[href$='.png']");
  await until("window.made?.type === 'image/png'");
  const size = await ask("execute/async", { script: "createImageBitmap(made).then((image) => arguments[0](image.width))", args: [] });
  assert.equal(size, 720, "the narrow chart, at twice its size");
} finally {
  await send(`/${sessionId}`, undefined, "DELETE");
}
