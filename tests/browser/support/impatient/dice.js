import { createHash } from "node:crypto";

/** Random choices that depend only on `names`, such as a seed and the number of a step. */
export function newDice(...names) {
  let throws = 0;
  const dice = {
    /** From 0 up to, but not including, 1. */
    fraction: () =>
      createHash("sha256")
        .update([...names, throws++].join())
        .digest()
        .readUInt32BE() /
      2 ** 32,
    chance: (share) => dice.fraction() < share,
    between: (low, high) => low + Math.floor(dice.fraction() * (high - low + 1)),
    pick: (things) => things[dice.between(0, things.length - 1)],
    /** Each of `things` has a whole number as its `weight`. */
    pickByWeight: (things) => dice.pick(things.flatMap((thing) => Array(thing.weight).fill(thing))),
  };
  return dice;
}
