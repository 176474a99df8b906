import { SessionEvent, SessionModel } from '../../common/session-model.js';

/** What a host's idle shutdown reads. Anyone who reaches Theia's port can, so it holds only counts and a time. */
export interface Activity {
    /** Stopping now would cut off work that ends by itself. */
    readonly busy: boolean;
    /** In ISO 8601. It is the present while `busy`. */
    readonly lastActivity: string;
    readonly sessions: number;
    readonly working: number;
    readonly waiting: number;
    readonly queuedPrompts: number;
    readonly backgroundCommands: number;
}

export namespace Activity {
    export function of(models: readonly SessionModel[], lastProgress: number, now: number): Activity {
        const working = models.filter(isWorking).length;
        return {
            busy: working > 0,
            lastActivity: new Date(working > 0 ? now : lastProgress).toISOString(),
            sessions: models.length,
            working,
            waiting: models.filter(({ status }) => status === 'waiting').length,
            queuedPrompts: models.flatMap(({ info }) => info.queue).length,
            backgroundCommands: models.flatMap(({ info }) => info.tasks ?? []).filter(({ kind }) => kind === 'command').length
        };
    }

    /** A terminal's spinner and gauges also move while it only waits. */
    export function isProgress(event: SessionEvent): boolean {
        return event.type === 'info' ? !!(event.info.status ?? event.info.queue ?? event.info.tasks) : event.type !== 'output' && event.type !== 'patch';
    }

    /**
     * Whatever may last for ever is left out, or one forgotten tab would keep a machine running: a question, a background command such as a server,
     * and a queue, which a ready session only has while it is paused.
     */
    function isWorking({ status, info }: SessionModel): boolean {
        return status === 'starting' || status === 'working' || status === 'ready' && !!info.tasks?.some(({ kind }) => kind === 'agent');
    }
}
