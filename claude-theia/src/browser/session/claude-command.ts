import { Command, nls } from '@theia/core';

const NAME_KEY = 'claude/name';

/** What the features are called. A product can replace it like any other text. */
export function productName(): string {
    return nls.localize(NAME_KEY, 'Claude');
}

export function claudeCommand(name: string, label: string, iconClass?: string): Command {
    return Command.toLocalizedCommand({ id: `claude.${name}`, category: 'Claude', label, iconClass }, `claude/command/${name}`, NAME_KEY);
}
