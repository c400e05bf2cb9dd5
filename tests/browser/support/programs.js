// The real programs: the server, the console client and nc. Each ends with its test.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { networkInterfaces, tmpdir } from "node:os";
import { join } from "node:path";
import { atEnd, eventually } from "./timing.js";

export const HOST = "192.0.2.1";
export const SERVER = join(process.env.TEST_PROGRAMS ?? "build", "inarow-server");
export const CLIENT = join(process.env.TEST_PROGRAMS ?? "build", "inarow");

// These servers listen on every address, which is harmless only inside the namespace of run.sh.
assert.deepEqual(
  Object.values(networkInterfaces())
    .flat()
    .filter((entry) => !entry.internal)
    .map((entry) => entry.address),
  [HOST],
  "Run these tests with make browser-test.",
);

const homes = mkdtempSync(join(tmpdir(), "inarow-"));
process.on("exit", () => rmSync(homes, { recursive: true, force: true, maxRetries: 5 }));

/** An environment with an empty home folder, and none of the user's settings. */
function newEnvironment() {
  return { PATH: process.env.PATH, HOME: mkdtempSync(join(homes, "home-")), LC_ALL: "C.UTF-8" };
}

/** Starts a program whose input and output are pipes. */
export function startProgram(t, file, args, env = newEnvironment()) {
  const child = spawn(file, args, { env });
  const exited = once(child, "exit");
  let unread = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => {
      unread += text;
    });
  }
  const program = {
    pid: child.pid,
    type: (line) => child.stdin.write(`${line}\n`),
    /** Waits for output that matches, skips past it, and returns the match. */
    reads: (pattern) =>
      eventually(() => {
        assert.match(unread, pattern);
        const match = unread.match(pattern);
        unread = unread.slice(match.index + match[0].length);
        return match;
      }),
    kill: (signal = "SIGKILL") => {
      child.kill(signal);
      return exited;
    },
  };
  atEnd(t, () => program.kill());
  return program;
}

/** Starts a server on free ports. After `kill`, `start` brings it back on the same ports and store. */
export async function startServer(t, ...flags) {
  const env = newEnvironment();
  const server = {
    port: 0,
    webPort: 0,
    async start() {
      const ports = ["--port", `${server.port}`, "--web-port", `${server.webPort}`];
      const program = startProgram(t, SERVER, [...ports, "--no-discovery", ...flags], env);
      server.port = Number((await program.reads(/listening on \S+:(\d+)\n/))[1]);
      server.webPort = Number((await program.reads(/web on \S+:(\d+)\n/))[1]);
      server.url = `http://${HOST}:${server.webPort}/`;
      server.kill = program.kill;
    },
  };
  await server.start();
  return server;
}

export const startNc = (t, server) => startProgram(t, "nc", [HOST, `${server.port}`]);

export const startClient = (t, server) =>
  startProgram(t, CLIENT, ["--plain", `${HOST}:${server.port}`]);

/** Runs a command on a terminal. The result reads that terminal's screen, with its colours. */
export function startOnTerminal(t, { cols, rows }, ...command) {
  const env = newEnvironment();
  const tmux = (...args) =>
    execFileSync("tmux", ["-u", "-S", join(env.HOME, "tmux"), "-f", "/dev/null", ...args], {
      env,
      encoding: "utf8",
    });
  tmux("new-session", "-d", "-x", `${cols}`, "-y", `${rows}`, ...command);
  atEnd(t, () => tmux("kill-server"));
  return {
    screen: () => tmux("capture-pane", "-p", "-e", "-N"),
    text: () => tmux("capture-pane", "-p"),
    type: (line) => tmux("send-keys", line, "Enter"),
  };
}
