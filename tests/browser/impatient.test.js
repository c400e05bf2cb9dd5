// Two phones and a watcher act at random, and after each step every screen is held against the
// server. tests/README.md says how to run it for longer, and support/impatient has its parts.

import { join } from "node:path";
import { describe, test } from "node:test";
import { act } from "./support/impatient/actions.js";
import {
  checkScreen,
  doubleTapActsOnce,
  hasNoScriptError,
  isDoubleTap,
} from "./support/impatient/checks.js";
import { newDice } from "./support/impatient/dice.js";
import { World } from "./support/impatient/world.js";
import { eventually } from "./support/timing.js";

const FIRST_SEED = Number(process.env.IMPATIENT_SEED ?? 1);
const RUNS = Number(process.env.IMPATIENT_RUNS ?? (process.env.IMPATIENT_SEED ? 1 : 2));
const STEPS = Number(process.env.IMPATIENT_STEPS ?? 40);

/** A run spends most of its time waiting, as its people read the screen or reconnect. */
const RUNS_AT_ONCE = 5;
const LOOK_AGAIN_MS = 200;
const ACTIONS_TOLD = 25;

async function endTroubles(world, tell) {
  const due = world.troubles.filter(({ step }) => step < world.step);
  world.troubles = world.troubles.filter((trouble) => !due.includes(trouble));
  for (const { says, end } of due) {
    tell(says);
    await end();
  }
  const stranded = world.people.filter((person) => !person.seen && world.reaches(person));
  for (const person of stranded) {
    tell(`${person.name} reloads the browser's error page`);
    await person.page.reload();
  }
  if (due.length + stranded.length > 0) await check(world);
}

async function check(world, turn = {}) {
  const awake = world.people.filter((person) => !person.isFrozen);
  await Promise.all(awake.map((person) => person.quiet()));
  if (isDoubleTap(turn)) doubleTapActsOnce(turn);
  await Promise.all(
    awake.map((person) =>
      eventually(() => checkScreen(world, person, turn), LOOK_AGAIN_MS).catch((error) => {
        const { width, height } = person.page.viewportSize();
        const place = `${person.seen?.screen} screen, at /${person.seen?.code} and ${width}×${height}`;
        throw new Error(`On ${person.name}'s ${place}: ${error.message}`);
      }),
    ),
  );
  world.people.forEach(hasNoScriptError);
}

async function savePictures(world, seed) {
  if (!process.env.PICTURES) return;
  for (const { name, page } of world.people.filter((person) => !person.isFrozen)) {
    await page.screenshot({ path: join(process.env.PICTURES, `impatient-${seed}-${name}.png`) });
  }
}

async function run(t, seed) {
  const world = await World.start(t, newDice(seed));
  if (seed % 2 === 0) await world.gatherAtTournament();
  const story = [];
  const tell = (says) => story.push(`${world.step}. ${says}`);
  let doubleTaps = 0;
  let moves = 0;
  try {
    await check(world);
    for (world.step = 1; world.step <= STEPS; world.step++) {
      await endTroubles(world, tell);
      for (const { wire } of world.people) wire.forget();
      const turn = await act(world, newDice(seed, world.step));
      tell(turn.says);
      await check(world, turn);
      const sent = turn.person?.wire.requests ?? [];
      if (sent.length > 0) story.push(`${story.pop()} (${sent.map(({ type }) => type).join(" ")})`);
      doubleTaps += isDoubleTap(turn);
      moves += sent.filter(({ type }) => type === "move").length;
    }
  } catch (error) {
    await savePictures(world, seed);
    const heading = `IMPATIENT_SEED=${seed} failed at step ${world.step}. ${error.message}`;
    throw new Error([heading, "The last actions:", ...story.slice(-ACTIONS_TOLD)].join("\n"));
  }
  t.diagnostic(`${world.codes().length} codes, ${moves} moves, ${doubleTaps} double taps`);
}

describe("impatient people", { concurrency: RUNS_AT_ONCE }, () => {
  for (let seed = FIRST_SEED; seed < FIRST_SEED + RUNS; seed++) {
    test(`take ${STEPS} steps from seed ${seed}`, (t) => run(t, seed));
  }
});
