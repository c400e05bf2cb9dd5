// One Chromium for a test file, and a new profile in it for each device. Whatever a test does, it
// fails if a page logs an error, breaks its security policy or asks anything of another host.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { after } from "node:test";
import { HOST } from "./programs.js";
import { Tab } from "./tab.js";
import { atEnd, PATIENCE_MS } from "./timing.js";

// The modules are under the build folder, and only `require` looks in NODE_PATH.
const { chromium } = createRequire(import.meta.url)("playwright-core");

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const PHONE_SIDEWAYS = { ...PHONE, viewport: { width: 740, height: 360 } };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const DEVICES = Object.entries({ phone: PHONE, desktop: DESKTOP });

// The headless shell is Chromium without its toolbars, and opens a tab in a quarter of the time.
const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ??
    execFileSync("sh", ["-c", "command -v chromium-headless-shell"], { encoding: "utf8" }).trim(),
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ],
});
after(() => browser.close());

/** Runs in each page before its own scripts. */
function watchPage() {
  document.addEventListener("securitypolicyviolation", (event) =>
    console.error(`The policy ${event.violatedDirective} stopped ${event.blockedURI}`),
  );
  window.EventSource = class extends EventSource {
    constructor(url) {
      super(url);
      window.stream = this;
    }
  };
  // A headless browser shows every tab, so the tests say which are hidden.
  window.isHidden = false;
  Object.defineProperties(document, {
    hidden: { get: () => window.isHidden },
    visibilityState: { get: () => (window.isHidden ? "hidden" : "visible") },
  });
}

/**
 * A browser profile. `options` are Playwright's, and `outages`: true in a test that breaks the
 * network, where Chromium itself logs each request that fails.
 */
export async function newDevice(t, { outages = false, ...options }) {
  const context = await browser.newContext({ locale: "en-GB", ...options });
  const faults = [];
  context.setDefaultTimeout(PATIENCE_MS);
  context.on("weberror", (event) => faults.push(event.error().stack));
  context.on("console", (message) => {
    const isOutage = outages && message.text().startsWith("Failed to load resource");
    if (message.type() === "error" && !isOutage) {
      faults.push(`${message.text()} (${message.location().url})`);
    }
  });
  context.on("request", (request) => {
    const { protocol, hostname } = new URL(request.url());
    if (protocol !== "data:" && hostname !== HOST) faults.push(`A request to ${request.url()}`);
  });
  await context.addInitScript(watchPage);
  atEnd(t, async () => {
    const seen = [...faults];
    await context.close();
    assert.deepEqual(seen, []);
  });
  return {
    context,
    faults,
    async open(url) {
      const tab = new Tab(await context.newPage(), options.hasTouch === true);
      await tab.page.goto(url);
      return tab;
    },
  };
}

/** One tab in a profile of its own. */
export async function openTab(t, options, url) {
  return (await newDevice(t, options)).open(url);
}
