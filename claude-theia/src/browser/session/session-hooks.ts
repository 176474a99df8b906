import { Event } from '@theia/core';
import * as React from '@theia/core/shared/react';
import { SessionModel } from '../../common/session-model';
import { SessionHandle } from './session-handle';

/** Renders again when `event` fires and `read` gives a new value. */
export function useEventValue<T>(event: Event<unknown>, read: () => T): T {
    const subscribe = React.useCallback((listener: () => void) => {
        const subscription = event(listener);
        return () => subscription.dispose();
    }, [event]);
    return React.useSyncExternalStore(subscribe, read);
}

/** `select` must return a primitive, or a value that the model holds. */
export function useSession<T>(session: SessionHandle, select: (model: SessionModel) => T): T {
    return useEventValue(session.onDidChange, () => select(session.model));
}
