// Run with a task's name, it measures one call in a new process. Preloaded into a backend, it measures from one SIGUSR2 to the next.
const { writeFileSync } = require('node:fs');
const { performance } = require('node:perf_hooks');
const { clearInterval, setInterval } = require('node:timers');

/** Gives a function that ends the measurement. The gaps are those between the ticks of a 1 ms timer. */
function watch() {
    const start = performance.now();
    let [last, memory] = [start, 0];
    const gaps = [];
    const tick = () => {
        gaps.push({ from: performance.timeOrigin + last, length: performance.now() - last });
        last = performance.now();
        memory = Math.max(memory, process.memoryUsage.rss());
    };
    const timer = setInterval(tick, 1);
    return () => {
        tick();
        clearInterval(timer);
        return { time: last - start, gaps, megabytes: memory / 1e6 };
    };
}

const dir = process.cwd();
const sdk = () => import('@anthropic-ai/claude-agent-sdk');
/** Each loads its code, and gives the call that is timed. */
const TASKS = {
    'our-list': async () => {
        const { ClaudeHistory } = require('../../claude-theia/lib/node/agents/claude/history/claude-history');
        return async () => (await new ClaudeHistory().list({ cwd: dir, env: process.env }, 30)).conversations;
    },
    'sdk-list': () => sdk().then(({ listSessions }) => () => listSessions({ dir, limit: 30 })),
    'sdk-read': id => sdk().then(({ getSessionMessages }) => () => getSessionMessages(id, { dir }))
};

if (require.main === module) {
    TASKS[process.argv[2]](process.argv[3]).then(async call => {
        const end = watch();
        const { length } = await call();
        console.log(JSON.stringify({ ...end(), length }));
    });
} else {
    let end;
    process.on('SIGUSR2', () => {
        writeFileSync(process.env.PROBE_FILE, end ? JSON.stringify(end()) : 'started');
        end = end ? undefined : watch();
    });
}
