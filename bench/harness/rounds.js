function summaryOf(samples) {
  const sorted = samples.toSorted((a, b) => a - b);
  const median = (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
  const rounded = (value) => (Number.isInteger(value) ? value : Number(value.toPrecision(5)));
  return { median: rounded(median), samples: samples.map(rounded) };
}

/**
 * Takes a measure's samples, its entries in turn, and gives `figures[case][contender][metric]`. An entry that fails
 * has `failed` in place of its metrics, and the others go on.
 *
 * An entry is `{ case, contender, prepare, rounds? }`, where `prepare` gives the function that takes one sample.
 */
export async function takeRounds(measure, stage) {
  const entries = measure.entries(stage).map((entry) => ({ ...entry, samples: [], lastMs: 0 }));
  async function attempt(entry, work) {
    try {
      await work();
    } catch (error) {
      entry.failed = true;
      console.error(`${entry.case}, ${entry.contender} failed: ${error.message}`);
    }
  }

  for (const entry of entries) await attempt(entry, async () => (entry.take = await entry.prepare()));

  const rounds = stage.isQuick ? 1 : measure.rounds;
  const end = performance.now() + measure.seconds * 1000;
  for (let round = 0; round < rounds; round++) {
    const due = entries.filter((entry) => !entry.failed && round < (entry.rounds ?? rounds));
    if (round > 0 && performance.now() + due.reduce((sum, { lastMs }) => sum + lastMs, 0) > end) {
      console.error(`  Round ${round + 1} would pass this measure's ${measure.seconds} s, and is left out`);
      break;
    }
    console.error(`  Round ${round + 1} of ${rounds}`);
    // Each round begins with another entry, so that none is always first.
    for (const index of due.keys()) {
      const entry = due[(index + round) % due.length];
      const began = performance.now();
      await attempt(entry, async () => entry.samples.push(await entry.take()));
      entry.lastMs = performance.now() - began;
    }
  }

  const figures = {};
  for (const { case: name, contender, failed, samples } of entries) {
    const summary = (metric) => [metric, summaryOf(samples.map((sample) => sample[metric]))];
    (figures[name] ??= {})[contender] = failed
      ? { failed }
      : Object.fromEntries(Object.keys(samples[0]).map(summary));
  }
  return figures;
}
