// Put questions to the search, within a deadline.

const FIRST_WORK = 20e6;
const OUT_OF_ROOM = 2n; // a reason to stop that more work would not cure

// Run a search until it finishes or the deadline passes; say whether it finished.
// The kernels have no clock, so they get an amount of work. What they learn is kept for a retry.
function runUntil(engine, deadline, search) {
  for (let work = FIRST_WORK; ; ) {
    const start = performance.now();
    engine.call("allow_work", engine.scratch, deadline === Infinity ? 0 : Math.ceil(work));
    search();
    const stop = engine.call("was_stopped", engine.scratch);
    if (!stop) return true;
    const now = performance.now();
    if (now >= deadline || stop === OUT_OF_ROOM) return false;
    work *= Math.min(Math.max((deadline - now) / (now - start + 1), 0.25), 16);
  }
}

// Rank guesses by the weight that they leave beyond the limit, then by their total.
export function bestGuesses(engine, places, deadline) {
  let costs = new Map();
  const hold = (width, forgiving, count) => {
    let found;
    const isFinished = runUntil(engine, deadline, () => {
      const contest = engine.openContest(count);
      engine.call("join_contest", engine.scratch, engine.openProblem(width, forgiving), contest);
      found = Array.from({ length: count }, (_, place) => [
        engine.call("placed_guess", contest, place),
        engine.call("placed_cost", contest, place),
      ]).filter(([guess]) => guess >= 0n);
      for (const [guess, cost] of found) if (!(costs.get(guess) <= cost)) costs.set(guess, cost);
    });
    if (isFinished && !width) costs = new Map(found);
    return isFinished;
  };
  if (deadline < Infinity) DATA.solver.fallbackWidths.forEach((width) => hold(width, true, 1));
  const proven = hold(0, true, 1) && costs.size > 0;
  // Where a sure win exists, list only the guesses that keep it.
  const complete =
    proven && (places === 1 || hold(0, engine.lateAndTotal([...costs.values()][0])[0] > 0, places));
  const ranked = [...costs].sort(([, a], [, b]) => Number(a - b)).slice(0, places);
  return {
    proven,
    complete,
    placings: ranked.map(([guess, cost]) => [engine.words[guess], ...engine.lateAndTotal(cost)]),
  };
}

// Return the least total after this word, and whether it is proven. Undefined if time ran out.
export function totalWith(engine, word, deadline) {
  let found;
  for (const width of deadline < Infinity ? [...DATA.solver.fallbackWidths, 0] : [0]) {
    let cost;
    const isFinished = runUntil(engine, deadline, () => {
      const problem = engine.openProblem(width, true);
      cost = engine.call(
        "cost_with",
        engine.scratch,
        problem,
        engine.index.get(word),
        engine.guessesLeft,
        0,
        DATA.solver.noTree,
      );
    });
    if (isFinished && cost < BigInt(DATA.solver.noTree))
      found = { total: engine.lateAndTotal(cost)[1], proven: !width };
  }
  return found;
}
