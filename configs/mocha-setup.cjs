require('reflect-metadata');

// A fixed seed makes every failure of a property test repeatable. Set SEED to try others.
require('fast-check').configureGlobal({ seed: Number(process.env.SEED ?? 20270102), numRuns: 200 });
