import { injectable } from '@theia/core/shared/inversify';
import { setTimeout } from 'node:timers/promises';
import { EditCheck } from '../../common/code-api.js';
import { Problem } from '../../common/problem.js';
import { SessionKey } from '../../common/session-info.js';
import { WrittenEdit } from '../review/written-edit.js';
import { AgentHost } from '../session/agent-backend.js';
import { SessionObserver } from '../session/session-observer.js';
import { readable } from './code-results.js';
import { sourceFile } from './source-file.js';

/** The longest that an agent is held up. A later answer goes with a later tool call. */
const WAIT_MS = 4000;
const MAX_TOLD = 15;
const MAX_MESSAGE_LENGTH = 300;
/** No event tells that a session has ended, so the state of the least recent ones is dropped. */
const MAX_SESSIONS = 50;
const MAX_FILES = 50;

type Host = Pick<AgentHost, 'key' | 'ide' | 'screen'>;

interface Watch {
    readonly edits: Map<string, WrittenEdit>;
    /** What each file had at its last check in this turn. */
    readonly known: Map<string, Problem[]>;
    running?: Promise<void>;
    readonly ready: string[];
}

/** Those of `now` that `before` does not account for. Places are not compared, since an edit moves them. Of equal ones, the `suspect` are new. */
export function introduced(now: Problem[], before: Problem[], suspect: (problem: Problem) => boolean): Problem[] {
    const old = before.map(({ code, message }) => `${code}:${message}`);
    return now.toSorted((a, b) => Number(suspect(a)) - Number(suspect(b))).filter(({ code, message }) => {
        const index = old.indexOf(`${code}:${message}`);
        old.splice(index, index < 0 ? 0 : 1);
        return index < 0;
    }).sort((a, b) => a.line - b.line);
}

/** Tells whether a problem is on a line that the edit wrote. */
function onWrittenLine(edit?: WrittenEdit): (problem: Problem) => boolean {
    const before = new Set(edit?.before?.toString().split(/\r?\n/));
    const after = edit?.after?.toString().split(/\r?\n/);
    return ({ line }) => !!after && !before.has(after[line - 1]);
}

function describe({ path, line, column, severity, message }: Problem): string {
    return `${path}:${line}:${column} ${severity}: ${message.replace(/\s+/g, ' ').slice(0, MAX_MESSAGE_LENGTH)}`;
}

function keep<T>(map: Map<string, T>, key: string, value: T, limit: number): void {
    map.delete(key);
    map.set(key, value);
    [...map.keys()].slice(0, -limit).forEach(oldest => map.delete(oldest));
}

/** Tells an agent of the problems that its edits have introduced. */
@injectable()
export class ProblemNews implements SessionObserver {
    protected readonly watches = new Map<string, Watch>();

    /** Between turns the user may have changed anything. */
    turnStarted({ id }: SessionKey): void {
        this.watches.get(id)?.known.clear();
    }

    edited({ id }: SessionKey, edit: WrittenEdit): void {
        const watch: Watch = this.watches.get(id) ?? { edits: new Map(), known: new Map(), ready: [] };
        keep(this.watches, id, watch, MAX_SESSIONS);
        keep(watch.edits, edit.path, { ...edit, before: (watch.edits.get(edit.path) ?? edit).before }, MAX_FILES);
    }

    async news(host: Host): Promise<string | undefined> {
        const watch = this.watches.get(host.key.id);
        if (watch?.edits.size && !watch.running) {
            watch.running = this.checkAll(watch, host).finally(() => watch.running = undefined);
            await Promise.race([watch.running, setTimeout(WAIT_MS, undefined, { ref: false })]);
        }
        return watch?.ready.splice(0).join('\n\n') || undefined;
    }

    protected async checkAll(watch: Watch, host: Host): Promise<void> {
        while (watch.edits.size > 0) {
            const edits = [...watch.edits.values()];
            watch.edits.clear();
            // With no window there is nothing to tell, and silence does not claim that a file is clean.
            await this.check(edits, watch, host).catch(() => undefined);
        }
    }

    protected async check(edits: WrittenEdit[], watch: Watch, host: Host): Promise<void> {
        const served = await Promise.all(edits.map(async ({ path }) => await host.ide('hasLanguageService', path) ? sourceFile(path).catch(() => []) : []));
        const files = served.flat();
        const checks = files.length > 0 ? await host.ide('checkEdits', files) : [];
        const editOf = (check: EditCheck): WrittenEdit | undefined => edits.find(({ path }) => path === check.path);
        const told: Problem[] = [];
        const notes: string[] = [];
        for (const check of [...checks.filter(editOf), ...await readable(checks.filter(other => !editOf(other)), host)].filter(({ doubt }) => !doubt)) {
            const edit = editOf(check);
            const before = edit && !edit.before ? [] : watch.known.get(check.path) ?? check.shown;
            const fresh = before ? introduced(check.problems, before, onWrittenLine(edit)) : check.problems.filter(onWrittenLine(edit));
            if (!before && fresh.length < check.problems.length) {
                notes.push(`${check.path} has ${check.problems.length - fresh.length} problem(s) on lines that you did not write, which may be older. getDiagnostics lists them.`);
            }
            told.push(...fresh);
            keep(watch.known, check.path, check.problems, MAX_FILES);
        }
        const more = told.length > MAX_TOLD ? [`And ${told.length - MAX_TOLD} more.`] : [];
        const lines = [...told.length > 0 ? ['The IDE found new problems after your edit:'] : [], ...told.slice(0, MAX_TOLD).map(describe), ...more, ...notes.slice(0, MAX_TOLD)];
        if (lines.length > 0) {
            watch.ready.push(lines.join('\n'));
        }
    }
}
