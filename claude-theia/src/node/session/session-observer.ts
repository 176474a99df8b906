import { MaybePromise } from '@theia/core/lib/common/types';
import { SessionKey } from '../../common/session-info';

export interface Turn {
    /** The id of the prompt's transcript entry, where there is one. */
    readonly id: string;
    readonly text: string;
}

export interface WrittenEdit {
    readonly path: string;
    /** Undefined if the edit created the file. */
    readonly before?: Buffer;
    readonly after: Buffer;
}

export const SessionObserver = Symbol('SessionObserver');
/** Follows what sessions do. It cannot stop them: a failure is only logged. */
export interface SessionObserver {
    turnStarted?(session: SessionKey, turn: Turn): MaybePromise<void>;
    /** The agent waits for this, so edits arrive in their order. */
    edited?(session: SessionKey, edit: WrittenEdit): MaybePromise<void>;
}
