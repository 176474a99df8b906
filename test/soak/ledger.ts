import { expect } from '@playwright/test';
import type { Sandbox } from '../harness/sandbox';
import type { Turn } from './plan';
import { closingOf, fileOf, outcomeOf, promptOf } from './script';
import type { Tab } from './window';

/** What must be true by now, going only by what the user did and was told. */
export class Ledger {
    readonly files: Record<string, string> = {};
    readonly favorites: string[] = [];
    readonly profiles: string[] = [];
    readonly sessions: { id: string; chat: boolean; draft: string; name?: string; turns: Turn[]; journal: string[] }[] = [];

    approved(turn: Turn) {
        const { content } = outcomeOf(turn);
        if (content) {
            this.files[fileOf(turn)] = content;
            this.sessions[turn.session].journal.push(...turn.deed.endsWith('command') ? [] : [`${promptOf(turn)} ${fileOf(turn)}`]);
        }
    }

    get stored() {
        return { favorites: this.favorites.toSorted(), profiles: this.profiles.toSorted(), journal: this.sessions.map(({ journal }) => journal) };
    }

    checkFiles(sandbox: Sandbox) {
        expect(Object.fromEntries(sandbox.list().map(name => [name, sandbox.read(name)])), 'The project holds what was approved and nothing else').toEqual(this.files);
    }

    /** Checks each tab, and its transcript from the turn `from` on. Of a turn that was cut off, any start may be left. */
    checkTabs(tabs: Tab[], from: number) {
        expect(tabs.map(({ id }) => id).sort(), 'Each session has one tab').toEqual(this.sessions.map(({ id }) => id).sort());
        for (const [index, { id, chat, draft, name, turns }] of this.sessions.entries()) {
            const tab = tabs.find(one => one.id === id);
            expect(tab, `Session ${index} is ready, with its draft and name`).toMatchObject({ status: 'ready', queued: 0, draft, ...name && { title: name } });
            const said = tab.entries.filter(({ kind }) => kind === 'user' || kind === 'text' || kind === 'tool').map(({ kind, text }) => kind === 'tool' ? 'a call' : text);
            const wanted = chat ? turns.filter(turn => turn.id >= from) : [];
            const starts = said.flatMap((text, at) => wanted.some(turn => promptOf(turn) === text) ? [at] : []);
            const shown = starts.map((start, at) => said.slice(start, starts[at + 1]));
            const expected = wanted.flatMap(turn => {
                const whole = [promptOf(turn), turn.words.join(''), ...turn.deed === 'talk' ? [] : ['a call', closingOf(turn)]];
                const left = shown.find(([prompt]) => prompt === whole[0]);
                return !turn.cutOff ? [whole] : left ? [left.map((text, at) => whole[at]?.startsWith(text) ? text : whole[at])] : [];
            });
            expect(shown, `Session ${index} shows each event once, in order`).toEqual(expected);
        }
    }
}
