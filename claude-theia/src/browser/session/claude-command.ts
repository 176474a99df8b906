import { Command } from '@theia/core';

export function claudeCommand(name: string, label: string, iconClass?: string): Command {
    return Command.toLocalizedCommand({ id: `claude.${name}`, category: 'Claude', label, iconClass }, `claude/command/${name}`);
}
