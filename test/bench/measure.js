const BATCH_MILLISECONDS = 4;
const WARM_UP_MILLISECONDS = 700;
const BATCH_ROUNDS = 101;

/**
 * Runs each contestant once a round, in an order that rotates, so that whatever else the machine does falls on all alike.
 * A contestant returns its own time. The result has the same keys, with the times by round.
 */
export function interleave(contestants, rounds) {
  const names = Object.keys(contestants);
  const times = Object.fromEntries(names.map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const at of names.keys()) {
      const name = names[(at + round) % names.length];
      times[name].push(contestants[name](round));
    }
  }
  return times;
}

/** The time of one decision, by round. A contestant is `{ next, decide }`: `next` makes a case that was never seen. */
export function race(contestants) {
  const warmed = Object.entries(contestants).map(([name, contestant]) => {
    const size = warmUp(contestant);
    return [name, () => timeBatch(contestant, size)];
  });
  return interleave(Object.fromEntries(warmed), BATCH_ROUNDS);
}

/** Gives the size of a batch: short enough to fit between two interruptions, and long enough to hold a fair mix. */
function warmUp(contestant) {
  let size = 20;
  for (let spent = 0; spent < WARM_UP_MILLISECONDS;) {
    const each = timeBatch(contestant, size);
    spent += each * size;
    size = Math.max(20, Math.round(BATCH_MILLISECONDS / each));
  }
  return size;
}

/** Making the cases and checking the answers are outside the time. */
export function timeBatch({ next, decide }, size) {
  // Through JSON, as real calls come: a string that was just concatenated would first have to be flattened.
  const cases = JSON.parse(JSON.stringify(Array.from({ length: size }, next)));
  const answers = cases.map(() => "");
  const start = performance.now();
  for (let at = 0; at < size; at++) answers[at] = decide(cases[at].call);
  const time = performance.now() - start;
  const wrong = cases.findIndex(({ expected }, at) => answers[at] !== expected);
  if (wrong >= 0) throw new Error(`wrong answer ${answers[wrong]} for ${JSON.stringify(cases[wrong])}`);
  return time / size;
}
