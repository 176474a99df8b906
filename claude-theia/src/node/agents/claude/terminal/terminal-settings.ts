import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { shellQuote } from '../../../process/shell-quote';
import { Launch } from '../../../session/agent-backend';
import { WAIT_SECONDS } from '../claude-command';
import { configFolder } from '../claude-folders';
import { TERMINAL_HOOKS } from './terminal-hooks';

const ownSettings = z.object({
    allowedHttpHookUrls: z.unknown().optional(),
    statusLine: z.looseObject({ command: z.string() }).optional().catch(undefined)
});

/** The CLI's settings files that can be read, the strongest first. The CLI reports a broken one itself. */
function readOwnSettings({ cwd, env }: Launch): z.infer<typeof ownSettings>[] {
    return [join(cwd, '.claude/settings.local.json'), join(cwd, '.claude/settings.json'), join(configFolder(env), 'settings.json')].flatMap(path => {
        try {
            return [ownSettings.parse(JSON.parse(new TextDecoder().decode(readFileSync(path))))];
        } catch {
            return [];
        }
    });
}

/** The settings that send a terminal session's hooks to `hookUrl` and its status to `statusFile`, whatever the project's settings say. */
export function terminalSettings(launch: Launch, hookUrl: string, statusFile: string): object {
    const own = readOwnSettings(launch);
    const hook = (onFailure?: 'block'): object[] => [{ hooks: [{ type: 'http', url: hookUrl, headers: launch.gateway.headers, timeout: WAIT_SECONDS, onFailure }] }];
    const statusLine = own.find(settings => settings.statusLine)?.statusLine;
    const file = shellQuote(statusFile);
    return {
        disableAllHooks: false,
        // Having this list at all blocks the user's other HTTP hooks, so we only add to one that exists.
        allowedHttpHookUrls: own.some(settings => settings.allowedHttpHookUrls) ? [hookUrl] : undefined,
        hooks: Object.fromEntries(Object.entries(TERMINAL_HOOKS).map(([event, onFailure]) => [event, hook(onFailure)])),
        // The user's own status line keeps working: it gets the same input after us.
        statusLine: { ...statusLine, type: 'command', command: `cat >${file}${statusLine ? `; exec <${file}\n${statusLine.command}` : ''}` }
    };
}
