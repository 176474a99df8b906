import { MenuPath } from '@theia/core';
import { ContextMenuRenderer } from '@theia/core/lib/browser';

/** Gives a node a menu in place of any that it or its parents have. The menu's commands are given the node. */
export function addContextMenu(node: HTMLElement, menuPath: MenuPath, renderer: ContextMenuRenderer): void {
    node.addEventListener('contextmenu', event => {
        if (!(event.target instanceof HTMLInputElement)) {
            event.preventDefault();
            event.stopPropagation();
            renderer.render({ menuPath, anchor: event, context: node, args: [node], includeAnchorArg: false });
        }
    }, true);
}
