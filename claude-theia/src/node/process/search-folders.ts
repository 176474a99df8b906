import { readdir, readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, posix, win32 } from 'node:path';

/** How `env` spells a variable. Windows ignores letter case, but a copy of its environment does not. */
export function variableName(env: NodeJS.ProcessEnv, name: string, platform: NodeJS.Platform): string {
    return platform === 'win32' && Object.keys(env).find(key => key.toUpperCase() === name.toUpperCase()) || name;
}

export function homeFolder(env: NodeJS.ProcessEnv, platform: NodeJS.Platform): string {
    return env[variableName(env, platform === 'win32' ? 'USERPROFILE' : 'HOME', platform)] || homedir();
}

/** The entries of PATH, less the relative ones, which would let the working folder supply a program. */
export function pathFolders(env: NodeJS.ProcessEnv, platform: NodeJS.Platform): string[] {
    const path = env[variableName(env, 'PATH', platform)] ?? '';
    return platform === 'win32' ? path.replaceAll('"', '').split(';').filter(win32.isAbsolute) : path.split(':').filter(posix.isAbsolute);
}

/** PATH, then the folders that installers use: an app started from a desktop does not get the shell's PATH. */
export function searchFolders(env: NodeJS.ProcessEnv, platform: NodeJS.Platform, home: string): string[] {
    const paths = platform === 'win32' ? win32 : posix;
    const under = (base: string, ...folders: string[]): string[] => paths.isAbsolute(base) ? folders.map(folder => paths.join(base, folder)) : [];
    const named = (name: string, ...folders: string[]): string[] => under(env[variableName(env, name, platform)] ?? '', ...folders);
    const usual = platform === 'win32'
        ? [...under(home, '.local/bin', 'scoop/shims', '.bun/bin'), ...named('APPDATA', 'npm', 'fnm/aliases/default'), ...named('NVM_SYMLINK', '.'),
            ...named('LOCALAPPDATA', 'Microsoft/WinGet/Links', 'Volta/bin', 'pnpm', 'mise/shims'), ...named('ProgramFiles', 'nodejs'), ...named('ProgramData', 'chocolatey/bin')]
        : [...under(home, '.local/bin', '.claude/local', '.opencode/bin', '.npm-global/bin', '.volta/bin', '.bun/bin', '.yarn/bin', '.local/share/pnpm', 'Library/pnpm'),
            ...under(home, '.local/share/mise/shims', '.asdf/shims', '.nodenv/shims', 'n/bin', '.nix-profile/bin'),
            '/opt/homebrew/bin', '/usr/local/bin', '/home/linuxbrew/.linuxbrew/bin', '/usr/bin'];
    return [...new Set([...pathFolders(env, platform), ...usual])];
}

/** The `bin` folders of the Nodes that nvm and fnm keep on Linux and macOS: the user's default, then the newest. Each has its own global packages. */
export async function managedFolders(env: NodeJS.ProcessEnv, home: string): Promise<string[]> {
    const roots = (...folders: (string | undefined)[]): string[] => folders.filter((folder): folder is string => posix.isAbsolute(folder ?? ''));
    const versions = async (folder: string): Promise<string[]> => (await readdir(folder).catch(() => [])).sort((a, b) => b.localeCompare(a, 'en', { numeric: true }));
    const nvm = roots(env.NVM_DIR, join(home, '.nvm'), join(home, '.config/nvm')).map(async root => {
        const alias = (name: string): Promise<string> => readFile(join(root, 'alias', name), 'utf8').then(text => text.trim(), () => name);
        // The default can name another alias, which can do so too, as `lts/*` does.
        const chosen = `v${(await alias('default').then(alias).then(alias)).replace(/^v/, '')}.`;
        const all = await versions(join(root, 'versions/node'));
        return [...all.filter(version => `${version}.`.startsWith(chosen)), ...all].map(version => join(root, 'versions/node', version, 'bin'));
    });
    const fnm = roots(env.FNM_DIR, join(env.XDG_DATA_HOME ?? join(home, '.local/share'), 'fnm'), join(home, '.fnm'), join(home, 'Library/Application Support/fnm'))
        .map(async root => [join(root, 'aliases/default/bin'), ...(await versions(join(root, 'node-versions'))).map(id => join(root, 'node-versions', id, 'installation/bin'))]);
    return [...new Set((await Promise.all([...nvm, ...fnm])).flat())];
}
