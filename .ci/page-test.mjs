// Tries the pages in a real browser, through WebDriver: from disk, and served at /. .ci/browsers starts it.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { pathToFileURL } from "node:url";

const [port, capabilities, ...folders] = process.argv.slice(2);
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

async function open(url) {
  await ask("url", { url: "about:blank" });
  await ask("url", { url });
}

async function find(css) {
  const element = await ask("element", { using: "css selector", value: css });
  await run("arguments[0].scrollIntoView({ block: 'center' })", element);
  return Object.values(element)[0];
}

const click = async (css) => ask(`element/${await find(css)}/click`);
const textOf = (css) => run("return document.querySelector(arguments[0]).textContent", css);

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

const LISTS = "[...document.querySelector('.lookup').querySelectorAll('select')]";
const choices = () => run(`return ${LISTS}.map((list) => list.value)`);

function choose(values) {
  return run(`${LISTS}.forEach((list, index) => {
    list.value = arguments[0][index];
    list.dispatchEvent(new Event("change", { bubbles: true }));
  })`, values);
}

/** Follows a link out of the page, and comes back. */
async function leaveAndReturn(link) {
  await find(link);
  const [address, place, unfolded] = await run("return [location.href, scrollY, document.querySelectorAll('main details[open]').length]");
  await click(link);
  await until(`location.href !== ${JSON.stringify(address)}`);
  await ask("back");
  await until(`location.href === ${JSON.stringify(address)} && Math.abs(scrollY - ${place}) < 3`);
  assert.equal(await run("return document.querySelectorAll('main details[open]').length"), unfolded);
}

async function linksLeadIntoTheFolder(page, folder) {
  await open(page);
  const links = await run("return [...document.querySelectorAll('a')].map((link) => link.getAttribute('href'))");
  const ids = new Set(await run("return [...document.querySelectorAll('[id]')].map((element) => element.id)"));
  for (const link of links) {
    const [, path, anchor] = link.match(/^([^?#]*)[^#]*#?(.*)$/);
    assert.ok(path ? !path.includes("..") && existsSync(join(folder, decodeURIComponent(path))) : ids.has(anchor), link);
  }
}

async function backKeepsThePlace(page) {
  await open(page);
  await run("document.querySelector('.appendix:has(figure)').open = true");
  await leaveAndReturn(".appendix[open] figure a");
  // An older place must not come back.
  await leaveAndReturn("figure a");
}

async function theLookUpKeepsItsChoice(page) {
  await open(page);
  const [workload, , first, second] = await choices();
  const usual = await textOf(".lookup li span");
  const wanted = [workload, await run(`return ${LISTS}[1].options[0].value`), second, first];
  await choose(wanted);
  const sentence = await textOf(".lookup li span");
  assert.notEqual(sentence, usual);
  const isKept = async () => assert.deepEqual([await choices(), await textOf(".lookup li span")], [wanted, sentence]);

  await leaveAndReturn("figure a");
  await isKept();
  const link = await run("return document.querySelector('.lookup li a').href");
  await open(link);
  await until(isInView(new URL(link).hash.slice(1)));
  await isKept();
}

/** The overview repeats some findings, and each copy has a link to itself. */
async function aFindingsLinkStays(page) {
  await open(page);
  const strays = await run(`return [...document.querySelectorAll(".findings li[id]")]
    .filter((item) => document.getElementById(item.querySelector(".actions a").hash.slice(1)) !== item).map((item) => item.id)`);
  assert.deepEqual(strays, []);
}

/** A window cannot be as narrow as a phone in every browser, but a frame can. */
async function nothingIsCutOnAPhone(page) {
  await open(page);
  await run(`document.body.replaceChildren(Object.assign(document.createElement("iframe"), { src: location.href + "?", style: "width: 390px; height: 800px; border: 0" }))`);
  await ask("frame", { id: 0 });
  await until("document.readyState === 'complete' && document.body.classList.contains('scripted')");
  const cut = await run(`document.querySelectorAll("main details").forEach((fold) => (fold.open = true));
    return [...document.querySelectorAll("html, .scroll, td, .command, figure")]
      .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.textContent.slice(0, 60))`);
  await ask("frame", { id: null });
  assert.deepEqual(cut, []);
}

async function aNarrowChartIsSavedAsShown(page) {
  await ask("window/rect", { width: 600, height: 900 });
  await open(page);
  assert.match(await copied("figure button"), / --width 360$/);
  await run("URL.createObjectURL = (file) => { window.made = file; return '#'; }");
  await click("figure a[href$='.png']");
  await until("window.made?.type === 'image/png'");
  const size = await ask("execute/async", { script: "createImageBitmap(made).then((image) => arguments[0](image.width))", args: [] });
  assert.equal(size, 720, "the narrow chart, at twice its size");
}

async function theThreeStudiesCopyWhole(page) {
  await open(page);
  assert.match(await copied("#cards--conclusion--1 button"), /^On cards \(BOJ 2164\): .*Rust.*stack-insert.*rerun band.*\.\n\nSource: countout /);
  assert.match(await copied("figure button"), /^countout chart '?balloons.* --from \. -o chart\.svg$/);
  const csv = (await copied("p.actions[data-source] button:last-child")).split("\n");
  assert.match(csv[0], /^study,workload,size,fastest,time,time_lo,time_hi,time_unit,.*,caveat,source,notes$/);
  assert.match(csv[1], /^balloons,random,1000,.*,ns,.*"countout .*"/);

  await choose(["far-left", "10", "fenwick", "full-rotation"]);
  assert.match(
    await copied(".lookup li button"),
    /workload far-left .* at N = 10, fenwick takes .*, and full-rotation takes .*\. The speedup of fenwick is [\d.]+× \(.*\)\. This rests on the same input repeated.*\n\nSource: /,
  );
  assert.equal(await copied(".lookup p.actions button"), "countout chart balloons/far-left --only fenwick,full-rotation --at 10 --from . -o chart.svg");
  await choose(["random", "1000000", "fenwick", "full-rotation"]);
  assert.match(await textOf(".lookup li span"), /at N = 1,000,000, fenwick takes .*, and full-rotation has no time\.$/);

  const finding = "josephus--k-n--1000--over-naive";
  await open(`${page}#${finding}`);
  await until(isInView(finding));
  await open(`${page}#balloons--thresholds`);
  await until(isInView("balloons--thresholds"));
  await leaveAndReturn("section + section details[open] a[href^='judged/']");
}

/** Serves the folder alone. */
async function serve(folder) {
  const types = { ".html": "text/html", ".svg": "image/svg+xml", ".png": "image/png" };
  const server = createServer(async (request, reply) => {
    const path = decodeURIComponent(new URL(request.url, "http://127.0.0.1").pathname).replace(/\/$/, "/index.html");
    const content = await readFile(join(folder, path)).catch(() => null);
    reply.writeHead(content ? 200 : 404, { "Content-Type": types[extname(path)] ?? "text/plain" }).end(content);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  server.unref();
  return `http://127.0.0.1:${server.address().port}/`;
}

try {
  for (const folder of folders) {
    const tests = [linksLeadIntoTheFolder, backKeepsThePlace, theLookUpKeepsItsChoice, aFindingsLinkStays, nothingIsCutOnAPhone, aNarrowChartIsSavedAsShown];
    if (existsSync(join(folder, "balloons"))) tests.push(theThreeStudiesCopyWhole);
    for (const page of [pathToFileURL(join(folder, "index.html")).href, await serve(folder)]) {
      for (const test of tests) {
        await ask("window/rect", { width: 1300, height: 900 });
        await test(page, folder).catch((cause) => Promise.reject(new Error(`${test.name}, on ${page}`, { cause })));
      }
    }
  }
} finally {
  await send(`/${sessionId}`, undefined, "DELETE");
}
