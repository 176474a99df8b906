import { CommandHandler } from '@theia/core';
import { Widget } from '@theia/core/lib/browser';

/** Finds the object that a command is meant for, among views that are nested in tabs and so are never the shell's current widget. */
export class NodeOwners<T> {
    protected readonly owners = new WeakMap<Element, T>();

    add(node: Element, owner: T): void {
        this.owners.set(node, owner);
    }

    /** The owner around the widget or element that a command was given, or else around the focus. */
    find(given?: unknown): T | undefined {
        let node = given instanceof Widget ? given.node : given instanceof Element ? given : document.activeElement;
        while (node && !this.owners.has(node)) {
            node = node.parentElement;
        }
        return node ? this.owners.get(node) : undefined;
    }

    handler(run: (owner: T) => unknown, applies: (owner: T) => boolean = () => true): CommandHandler {
        const isEnabled = (given: unknown): boolean => {
            const owner = this.find(given);
            return !!owner && applies(owner);
        };
        return { isEnabled, isVisible: given => !!this.find(given), execute: given => run(this.find(given)!) };
    }
}
