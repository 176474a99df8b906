import * as React from '@theia/core/shared/react';

/** Whether the key belongs to an input method. Safari ends the composition before it sends the key that confirmed it. */
export function isComposing({ nativeEvent }: React.KeyboardEvent): boolean {
    return nativeEvent.isComposing || nativeEvent.keyCode === 229;
}

/** Makes a key handler from a function that gives a key's action, if it has one. */
export function onKeys(actionFor: (event: React.KeyboardEvent) => (() => unknown) | undefined | false): React.KeyboardEventHandler {
    return event => {
        const action = !isComposing(event) && actionFor(event);
        if (action) {
            event.preventDefault();
            event.stopPropagation();
            action();
        }
    };
}
