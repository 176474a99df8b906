import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { REPOSITORY, type Sandbox } from '../harness/sandbox';
import type { Block } from '../model/reply';

/** Where `npm test` installs the agents. Tests run no other copy. */
export const AGENT_MODULES = join(REPOSITORY, 'test/agents/node_modules');

/** Where `.ci/run` installs Ollama and a newer Node. */
export const CONDA_PROGRAMS = join(REPOSITORY, '.cache/conda/bin');

/** A model on loopback. `turns` are the requests of the main conversation. */
export interface AgentModel {
    readonly turns: { body? }[];
    script(...steps): void;
    stop(): unknown;
}

export interface BareAgent {
    /** Runs a whole turn, and gives the milliseconds from sending the prompt to the reply's first text. */
    turn(text: string): Promise<number>;
    stop(): unknown;
}

/** How to run one real agent on a scripted model, and how that model calls its tools. Paths are absolute. */
export interface AgentFixture {
    id: string;
    /** Why it cannot run on this machine. */
    missing?: string;
    /** Whether the user can edit its proposals. */
    editable?: boolean;
    /** Writes its configuration into the sandbox's home and adds to `sandbox.env`. Gives the IDE's settings for it. */
    setUp(sandbox: Sandbox): Promise<{ model: AgentModel; settings: object }>;
    create(path: string, content: string): Block;
    /** The replies that lead to the edit, which come last. */
    edit(path: string, from: string, to: string): Block[];
    shell(command: string): Block;
    /** The replies that lead to the call. */
    ideTool(name: string, input?: object): Block[];
    /** A reply that makes the agent give up with this message. */
    error(message: string): object;
    /** For the benchmark: starts the agent as `setUp` has configured it, and speaks its protocol with none of the product's code. */
    bare(sandbox: Sandbox, settings: object): Promise<BareAgent>;
    /** Breaks what is behind a running session, if that is not a child of the backend. Gives a function that mends it. */
    crash?(): Promise<() => Promise<void>>;
}

export function missingFile(path: string, advice = 'npm test installs it') {
    return existsSync(path) ? undefined : `${path.slice(REPOSITORY.length + 1)} is not there: ${advice}`;
}

/** Gives the reason to skip an agent. With REQUIRE_ALL_AGENTS, as in CI, none may be skipped. */
export function skipReason({ id, missing }: AgentFixture) {
    if (missing && process.env.REQUIRE_ALL_AGENTS) {
        throw new Error(`${id} cannot run. ${missing}`);
    }
    return missing;
}
