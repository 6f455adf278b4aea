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
    button.textContent = (await copy(button.dataset.copy ?? "")) ? "Copied" : "Not copied";
    setTimeout(() => (button.textContent = label), 1500);
  });
}
