import { homedir } from 'node:os';
import { posix, win32 } from 'node:path';
import which from 'which';

/** PATH, then the folders that installers use: an app started from a desktop does not get the shell's PATH. */
export function searchFolders(env: NodeJS.ProcessEnv, platform: NodeJS.Platform, home: string): string[] {
    const windows = platform === 'win32';
    const { join, delimiter, isAbsolute } = windows ? win32 : posix;
    const under = (base: string | undefined, ...folders: string[]): string[] => base ? folders.map(folder => join(base, folder)) : [];
    const usual = windows
        ? [...under(home, '.local/bin', 'scoop/shims'), ...under(env.APPDATA, 'npm'),
            ...under(env.LOCALAPPDATA, 'Microsoft/WinGet/Links', 'Volta/bin', 'pnpm'), ...under(env.ProgramData, 'chocolatey/bin')]
        : [...under(home, '.local/bin', '.claude/local', '.npm-global/bin', '.volta/bin', '.bun/bin'),
            '/opt/homebrew/bin', '/usr/local/bin', '/home/linuxbrew/.linuxbrew/bin', '/usr/bin'];
    // A relative entry would let the working folder supply the program.
    return [...new Set([...(env.PATH ?? env.Path ?? '').split(delimiter).filter(isAbsolute), ...usual])];
}

/** Takes a program's name or path as people type it: with blanks or quotes around it, or starting with `~`. */
export async function findExecutable(typed: string, env: NodeJS.ProcessEnv): Promise<string | undefined> {
    const { join, isAbsolute, basename } = process.platform === 'win32' ? win32 : posix;
    const home = env.HOME ?? homedir();
    const name = typed.trim().replace(/^(["'])(.*)\1$/, '$2').replace(/^~(?=[\\/])/, () => home);
    const candidates = isAbsolute(name) ? [name] : name === basename(name) ? searchFolders(env, process.platform, home).map(folder => join(folder, name)) : [];
    const found = await Promise.all(candidates.map(candidate => which(candidate, { nothrow: true })));
    return found.find(path => !!path) ?? undefined;
}
