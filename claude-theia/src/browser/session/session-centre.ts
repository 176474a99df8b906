import { MaybePromise } from '@theia/core';
import { Widget } from '@theia/core/lib/browser';

export const SessionCentre = Symbol('SessionCentre');
/** The part of a session's tab that differs between the views. */
export interface SessionCentre {
    create(): MaybePromise<Widget>;
}
