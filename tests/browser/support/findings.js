// What is wrong with a screen, by axe-core and by its words.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

export async function axeFindings(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(AXE);
  const { violations } = await page.evaluate(() =>
    window.axe.run({ preload: false, resultTypes: ["violations"] }),
  );
  return violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
  );
}

/** What is wrong with the words on the screen, and with those that only a screen reader says. */
export async function wordFindings(page, lang) {
  const labels = await page.evaluate(() =>
    [
      document.title,
      ...[...document.querySelectorAll("[aria-label], [title], [placeholder], [alt]")].flatMap(
        (element) =>
          ["aria-label", "title", "placeholder", "alt"].map(
            (name) => element.getAttribute(name) ?? "",
          ),
      ),
    ].join("\n"),
  );
  const words = `${await page.innerText("body")}\n${labels}`;
  const ours = words.replace(
    /http:\S+|\b(inarow|Ada|guest\d+|nc|SGF|PSQ|Swap2|English|EN|[A-Z0-9]{6})\b|中文/g,
    "",
  );
  const foreign = lang === "zh" ? /[a-z]{3,}/gi : /\p{Script=Han}+/gu;
  const unfilled = /\{\d\}|\b(undefined|null|NaN|[A-Z]+_[A-Z_]+)\b/g;
  return [...new Set([...(ours.match(foreign) ?? []), ...(ours.match(unfilled) ?? [])])];
}

/** Fails if a screen has a finding. With PICTURES=folder, it is also saved there. */
export async function inspect(tab, lang, name) {
  const { page } = tab;
  await tab.isLive();
  if (process.env.PICTURES) {
    const path = join(process.env.PICTURES, `${name}-${lang}.png`);
    await page.screenshot({ path, fullPage: true });
  }
  const found = [...(await axeFindings(page)), ...(await wordFindings(page, lang))];
  if (!(await tab.fitsWidth())) found.push("too wide");
  assert.deepEqual(found, [], name);
}
