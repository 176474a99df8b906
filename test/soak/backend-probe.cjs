// Loaded into the backend, and no child of it. On SIGUSR2 it prints what is left after a collection.
delete process.env.NODE_OPTIONS;
// A write past the limit on file sizes raises this, which a full disk does not. signal-exit would end the process on it.
process.on('SIGXFSZ', () => undefined);
process.on('SIGUSR2', () => {
    globalThis.gc();
    globalThis.gc();
    const { heapUsed, external } = process.memoryUsage();
    // Compiled code grows for a long time, and is no leak.
    const code = process.getBuiltinModule('node:v8').getHeapCodeStatistics();
    process.stdout.write(`\nsoak-heap ${heapUsed + external - code.code_and_metadata_size - code.bytecode_and_metadata_size}\n`);
});
