// WebKit, the engine of every browser on an iPhone, on a second machine of the LAN. That machine is
// a network namespace. Playwright drives only its own build of WebKit, so this speaks WebDriver.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { startProgram } from "./programs.js";
import { eventually } from "./timing.js";

export const FAR_HOST = "192.0.2.2";

/** The namespace is new, so no other test can have this port. */
const DRIVER = `http://${FAR_HOST}:4444`;

/** The screen's socket belongs to the namespace, and no bus of the real desktop is used. */
const FAR_MACHINE = `
  echo waiting; read -r cable
  ip link set lo up
  ip address add ${FAR_HOST}/24 dev "$cable"
  ip link set "$cable" addrgenmode none up
  export DBUS_SESSION_BUS_ADDRESS=disabled: DBUS_SYSTEM_BUS_ADDRESS=disabled: NO_AT_BRIDGE=1
  export WEBKIT_DISABLE_COMPOSITING_MODE=1
  Xvfb -displayfd 1 -nolisten tcp -nolisten unix -screen 0 1024x900x24 | {
    read -r display
    DISPLAY=:$display WebKitWebDriver --host=${FAR_HOST} --port=4444
  }`;

/** A cable of its own joins the machine, because a cable vanishes with the namespace at its end. */
async function startFarMachine(t) {
  const apart = ["--net", "--pid", "--mount-proc", "--kill-child"];
  const machine = startProgram(t, "unshare", [...apart, "sh", "-euc", FAR_MACHINE]);
  await machine.reads(/waiting/);
  const commands = [
    `link add name near type veth peer name phone netns ${machine.pid}`,
    "link set near addrgenmode none up",
    `route add ${FAR_HOST} dev near`,
  ];
  execFileSync("ip", ["-batch", "-"], { input: commands.join("\n") });
  machine.type("phone");
}

async function send(method, path, body) {
  const response = await fetch(DRIVER + path, { method, body: body && JSON.stringify(body) });
  const { value } = await response.json();
  assert.ok(response.ok, `${path}: ${value?.error} ${value?.message}`);
  return value;
}

export async function startWebKit(t) {
  await startFarMachine(t);
  await eventually(() => send("GET", "/status"));
  const { sessionId } = await send("POST", "/session", { capabilities: {} });
  const post = (path, body = {}) => send("POST", `/session/${sessionId}/${path}`, body);

  const webkit = {
    open: (url) => post("url", { url }),
    reload: () => post("refresh"),
    /** Runs a function in the page, and returns its result. */
    evaluate: (run, ...args) =>
      post("execute/sync", { script: `return (${run})(...arguments)`, args }),
    async click(selector) {
      const middle = await webkit.evaluate((at) => {
        document.querySelector(at).scrollIntoView({ block: "nearest" });
        const { x, y, width, height } = document.querySelector(at).getBoundingClientRect();
        return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
      }, selector);
      const actions = [
        { type: "pointerMove", ...middle },
        { type: "pointerDown", button: 0 },
        { type: "pointerUp", button: 0 },
      ];
      await post("actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
    },
    says: (wanted, selector = "main") =>
      eventually(async () =>
        assert.match(
          // biome-ignore lint/performance/useDomNodeTextContent: only the text that is shown counts
          await webkit.evaluate((at) => document.querySelector(at).innerText, selector),
          wanted,
        ),
      ),
    hasStones: (wanted) =>
      eventually(async () => {
        const stones = await webkit.evaluate(() =>
          [...document.querySelectorAll("#board [data-stone]")].map(
            ({ dataset }) => `${dataset.stone}${dataset.row},${dataset.col}`,
          ),
        );
        assert.equal(stones.join(" "), wanted);
      }),
  };
  await post("window/rect", { width: 500, height: 850 });
  return webkit;
}
