import { nls } from '@theia/core/lib/common/nls';
import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import * as z from 'zod';
import { Launch } from '../../session/agent-backend.js';
import { ancestors, existing, expandHome, withArguments } from '../mentioned-files.js';
import { AcpQuirks } from './acp-quirks.js';

export const commandTable = z.record(z.string(), z.object({ template: z.string(), agent: z.string().optional(), subtask: z.boolean().optional() })).default({});

const SHELL = '!`';
const MENTION = /(?<![\w`])@([^\s`,]+)/g;

/** OpenCode fills a command's arguments into its template. It then runs the shell commands in that text and attaches its `@` files, asking about neither. */
export function commandQuirks(table: z.infer<typeof commandTable>, { cwd, env }: Launch): Pick<AcpQuirks, 'offersCommand' | 'attaches'> {
    const commands = new Map(Object.entries(table));
    return {
        // A command can name another agent, which has its own rules.
        offersCommand: name => {
            const command = commands.get(name);
            return command ? !command.agent && !command.subtask && !withArguments(command.template, '').includes(SHELL) : name === 'init' || name === 'compact';
        },
        attaches: text => {
            const [, name, typed] = /^\s*\/(\S+)(.*)/s.exec(text) ?? [];
            if (!name) {
                return [];
            }
            const args = `${typed}\n${typed.replace(/["']/g, '')}`;
            const filled = `${withArguments(commands.get(name)?.template ?? '', args)}\n${args}`;
            if (filled.includes(SHELL)) {
                throw new Error(nls.localize('claude/agents/commandShell', 'OpenCode would run what follows {0} without asking, so /{1} was not sent.', SHELL, name));
            }
            // A mention ends before a dot that nothing follows. It starts from the top of the repository, or else of the disk.
            const tops = ancestors(cwd).filter(folder => dirname(folder) === folder || existsSync(join(folder, '.git')));
            const names = filled.matchAll(MENTION).flatMap(([, mention]) => [mention, mention.replace(/(?<=.)\.(\..*)?$/, '')]);
            return existing(names.flatMap(mention => tops.map(top => resolve(top, expandHome(mention, env)))).toArray());
        }
    };
}
