import { readlinkSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { Backend, type BackendOptions } from '../harness/backend';
import type { Ide } from '../harness/fixtures';
import { descendants } from '../harness/processes';
import { Relay } from '../harness/relay';
import { Ledger } from './ledger';
import { Memory, PROBE_ENV } from './memory';
import { drive, type Window } from './window';

/** Ten agents that start at once on a busy machine need most of it. */
const STEP_MS = 90_000;

/** Repeats a check until it passes, and otherwise throws what it last threw. */
export async function until<T>(check: () => T | Promise<T>, limitMs = STEP_MS): Promise<T> {
    for (let pause = 10, end = Date.now() + limitMs; ; pause = Math.min(pause * 1.3, 250)) {
        try {
            return await check();
        } catch (error) {
            if (Date.now() > end) {
                throw error;
            }
            await setTimeout(pause);
        }
    }
}

/** An IDE with a relay in front of its backend and its model, and a way to write into a chat agent's output. */
export class Rig {
    readonly ledger = new Ledger();
    readonly memory: Memory;
    readonly window: Window;
    options: BackendOptions;
    link: Relay;
    modelLink: Relay;

    constructor(readonly ide: Ide) {
        this.memory = new Memory(ide);
        this.window = drive(ide.page);
    }

    /** One session in five is a terminal. */
    async start(sessions: number) {
        const { ide, ide: { sandbox } } = this;
        this.modelLink = await Relay.start(ide.model.url);
        const pipe = `'${sandbox.base}/output-'$$`;
        const wrapper = sandbox.wrapCli(`case "$*" in *stream-json*) mkfifo ${pipe}; cat 0<> ${pipe} & esac`);
        this.options = { settings: { ...wrapper, 'claude.idleMinutes': 0 }, env: { ...PROBE_ENV, ANTHROPIC_BASE_URL: this.modelLink.url } };
        ide.backend = await Backend.start(sandbox, this.options);
        this.link = await Relay.start(ide.backend.url);
        await ide.load(this.link.url);
        for (let index = 0; index < sessions; index++) {
            const chat = index % 5 !== 1;
            const id = await this.window.open(chat ? 'chat' : 'terminal', `--append-system-prompt soak-${index}-`);
            this.ledger.sessions.push({ id, chat, draft: '', turns: [], journal: [] });
        }
    }

    stop() {
        this.link?.stop();
        this.modelLink?.stop();
    }

    agentOf(session: number) {
        return this.ide.agents.find(({ command }) => command.includes(`soak-${session}-`));
    }

    /** Agents, their watchdogs and their commands, also those that have lost their parent. The shell of Theia's own terminal is left out. */
    agentProcesses() {
        const { project, temp } = this.ide.sandbox;
        return descendants(0).filter(({ pid, command }) => {
            try {
                return [project, temp].includes(readlinkSync(`/proc/${pid}/cwd`)) && !/^\/bin\/bash( -l)?$/.test(command);
            } catch {
                // It has ended, or is another user's.
                return false;
            }
        });
    }
}
