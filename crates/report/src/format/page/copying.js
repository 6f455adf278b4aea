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

/** Each mark, such as " †", and the sentence that takes its place in a copy. */
const CAVEATS = (document.body.dataset.caveats ?? "").split("\n").map((line) => [line.slice(0, 2), line.slice(2)]);

/** A star is a mark only where a clause ends, since a user's own words may have one too. */
const MARKS = / [†‡§]| \*(?=[.,;]| to build| \(|$)/g;

/** @param {string} text */
const hasMark = (text, /** @type {string} */ mark) => text.match(MARKS)?.includes(mark) ?? false;

/**
 * A sentence that can stand alone, with its source apart.
 * @param {HTMLElement} list
 * @param {string} sentence
 */
function citation(list, sentence) {
  const caveats = CAVEATS.filter(([mark]) => hasMark(sentence, mark));
  const words = sentence.replace(MARKS, "") + caveats.map(([, caveat]) => caveat).join("");
  return `${list.dataset.context ?? ""}${words}\n\nSource: ${list.dataset.source}.`;
}

/** @param {HTMLButtonElement} button */
function textFor(button) {
  const before = button.parentElement?.previousElementSibling;
  const list = button.closest("ul");
  // A command has words that only some forms of its chart show.
  const isCommand = before instanceof HTMLElement && before.matches(".command");
  const beside = (isCommand ? before.innerText.replace(/\s*\n\s*/g, " ").trim() : before?.textContent) ?? "";
  const source = button.parentElement?.dataset.source ?? "";
  return list ? citation(list, beside) : (button.dataset.copy?.split("\ue000").join(source) ?? beside);
}

for (const button of document.querySelectorAll("button")) {
  const label = button.textContent;
  button.ariaLive = "polite";
  button.addEventListener("click", async () => {
    button.textContent = (await copy(textFor(button))) ? "Copied" : "Not copied";
    setTimeout(() => (button.textContent = label), 1500);
  });
}
document.body.classList.add("scripted");
