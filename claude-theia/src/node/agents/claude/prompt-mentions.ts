import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Launch } from '../../session/agent-backend.js';
import { ancestors, existing, expandHome, withArguments } from '../mentioned-files.js';
import { configFolder } from './claude-folders.js';

const MENTION = /(?<![\w@])@(?:"([^"]+)"|(\S+))/g;

/** Everything that the CLI might take for an `@path` and attach. It reads such a file without any tool call. */
export function mentionedPaths(text: string, { cwd, env }: Pick<Launch, 'cwd' | 'env'>): string[] {
    const names = [...text.matchAll(MENTION)].flatMap(([, quoted, bare]) => {
        const name = quoted ?? bare;
        return [name, name.split('#')[0], name.replace(/\W{1,20}$/, '')];
    });
    return existing(names.filter(Boolean).map(name => resolve(cwd, expandHome(name, env))));
}

/** The text of the project's and the user's commands and skills of this name, with the arguments wherever they become a mention. */
export function commandText(name: string, args: string, { cwd, env }: Pick<Launch, 'cwd' | 'env'>): string {
    const route = name.replace(/^\//, '').split(':');
    const text = [...ancestors(cwd).map(folder => join(folder, '.claude')), configFolder(env)]
        .flatMap(base => [`${join(base, 'commands', ...route)}.md`, join(base, 'skills', ...route, 'SKILL.md')])
        .filter(path => existsSync(path)).map(path => readFileSync(path, 'utf8')).join('\n');
    return withArguments(text, args);
}
