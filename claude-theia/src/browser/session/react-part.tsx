import { ReactWidget } from '@theia/core/lib/browser';
import * as React from '@theia/core/shared/react';

/** A piece of React among the Lumino children of a widget. */
export class ReactPart extends ReactWidget {
    constructor(className: string, protected readonly content: React.ReactNode) {
        super();
        this.scrollOptions = undefined;
        this.addClass(className);
        this.update();
    }

    protected render(): React.ReactNode {
        return this.content;
    }
}
