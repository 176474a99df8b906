import { setTimeout } from 'node:timers/promises';
import type { Ide } from '../harness/fixtures';
import { gate } from '../harness/gate';
import type { ModelRequest } from '../model/model-request';
import { type Block, tool } from '../model/reply';
import type { Turn } from './plan';

export const LARGE_FILE = 'A line that is only here to take up room.\n'.repeat(1500);
const PROMPT = /Soak prompt (\d+)\./g;

export const promptOf = ({ id }: Turn) => `Soak prompt ${id}.`;
export const closingOf = ({ id }: Turn) => `t${id}w-end`;
export const fileOf = ({ id }: Turn) => `turn-${id}.txt`;

/** The user's answer to a turn's approval, and what the turn's file holds if that takes effect. */
export function outcomeOf({ id, deed }: Turn) {
    const accept = { kind: 'accept' };
    return {
        'talk': {},
        'accepted write': { answer: accept, content: `proposed ${id}\n` },
        'amended write': { answer: { ...accept, text: `amended ${id}\n` }, content: `amended ${id}\n` },
        'declined write': { answer: { kind: 'decline', reason: 'No' } },
        'accepted command': { answer: accept, content: 'ran\n' },
        'declined command': { answer: { kind: 'decline', reason: 'No' } },
        'large edit': { answer: accept, content: `after\n${LARGE_FILE}` }
    }[deed] as { answer?: object; content?: string };
}

/** The model's side of one round. A turn that only talks stops halfway until the round is released. */
export class Script {
    /** The turns that have streamed their first half, and those that have had their last reply. */
    readonly begun = new Set<number>();
    readonly ended = new Set<number>();
    readonly problems: string[] = [];
    private readonly held = gate();
    readonly release = this.held.open;

    constructor(private readonly ide: Ide, private readonly turns: Turn[], private readonly mayRetry: boolean) {
        ide.model.requests.length = 0;
        ide.model.fallback.turn = request => this.reply(request);
    }

    private reply(request: ModelRequest): Block | Block[] {
        const heard = [...request.conversation.matchAll(PROMPT)].map(([, id]) => Number(id));
        const turn = this.turns.find(({ id }) => id === heard.at(-1));
        const opens = turn && request.news.includes(promptOf(turn));
        if (!turn || new Set(heard).size < heard.length || opens && this.begun.has(turn.id) && !this.mayRetry) {
            this.problems.push(`The model was asked once too often, after the prompts ${heard.slice(-5)}.`);
            return 'Unexpected.';
        }
        if (!opens || !request.body.stream) {
            this.ended.add(turn.id);
            return opens ? turn.words.join('') : closingOf(turn);
        }
        return [{ pieces: this.speak(turn) }, ...this.callsOf(turn)];
    }

    private async* speak({ id, deed, words }: Turn) {
        const half = words.length >> 1;
        yield* words.slice(0, half);
        this.begun.add(id);
        await (deed === 'talk' && this.held.opened);
        for (const word of words.slice(half)) {
            yield await setTimeout(2, word);
        }
        if (deed === 'talk') {
            this.ended.add(id);
        }
    }

    private callsOf(turn: Turn): Block[] {
        const file = fileOf(turn);
        if (turn.deed.endsWith('command')) {
            // It appends, so that a second run shows. Some leave a process in a session of its own, which must end with the agent.
            return [tool('Bash', { command: `echo ran >> ${file}${turn.id % 3 ? '' : '; setsid sleep 3600 > /dev/null 2>&1 &'}` })];
        }
        return turn.deed === 'talk' ? [] : [turn.deed === 'large edit' ? this.ide.edit(file, 'before', 'after') : this.ide.write(file, `proposed ${turn.id}\n`)];
    }
}
