import { FileUri } from '@theia/core/lib/common/file-uri';
import { nls } from '@theia/core/lib/common/nls';
import { inject, injectable } from '@theia/core/shared/inversify';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import * as z from 'zod';
import { DEFAULT_PROFILE, Profile, SecretRef } from '../../common/profile.js';
import { SessionKey } from '../../common/session-info.js';
import { isInside } from '../approval/real-path.js';
import { isPrivateVariable } from '../process/agent-environment.js';
import { isSecretName } from '../process/redact.js';
import { readText } from '../review/text-file.js';
import { DataFolder } from '../store/data-folder.js';
import { JsonStore } from '../store/json-store.js';
import { SecretStore } from '../store/secret-store.js';
import { WindowRegistry } from '../window/window-registry.js';
import { withNetworkProxy } from './network.js';
import { ProfileFile } from './profile-file.js';
import { isDefault } from './profile-schema.js';

const ASSIGNMENTS = { version: 1, schema: z.object({ roots: z.record(z.string(), z.string()).default({}) }) };

export function expandHome(path: string): string {
    return resolve(homedir(), path.trim().replace(/^~(?=[\\/]|$)/, '.'));
}

/** Finds profiles, their folders and their secrets. */
@injectable()
export class ProfileStore {
    @inject(DataFolder) protected readonly data!: DataFolder;
    @inject(SecretStore) protected readonly secrets!: SecretStore;
    @inject(WindowRegistry) protected readonly windows!: WindowRegistry;

    async file(): Promise<ProfileFile> {
        return new ProfileFile(await this.data.path('profiles.json'));
    }

    assignments(): Promise<JsonStore<{ roots: Record<string, string> }>> {
        return this.data.store('assignments.json', ASSIGNMENTS);
    }

    /** The profile of the innermost assigned root that holds a folder, or else the default one. It need not exist. */
    async idFor({ profile, origin, folder }: Pick<SessionKey, 'profile' | 'origin' | 'folder'>): Promise<string> {
        if (profile) {
            return profile;
        }
        const { roots } = await (await this.assignments()).read();
        const [root] = Object.keys(roots).filter(uri => isInside(FileUri.fsPath(uri), FileUri.fsPath(origin ?? folder))).sort((a, b) => b.length - a.length);
        const preferred = this.windows.settings['claude.defaultProfile'].trim() || DEFAULT_PROFILE;
        const entries = root ? [] : await (await this.file()).read().catch(() => []);
        return roots[root] ?? entries.find(entry => [entry.profile.name, entry.profile.id].some(name => name.toLowerCase() === preferred.toLowerCase()))?.profile.id ?? preferred;
    }

    /** Throws if the profile is gone or wrong. Falling back to another would send the user's work to another account. */
    async get(id: string): Promise<Profile> {
        const entry = (await (await this.file()).read()).find(({ profile }) => profile.id === id);
        if (!entry || entry.error) {
            throw new Error(entry?.error ?? nls.localize('claude/profile/gone', 'The profile "{0}" no longer exists, so nothing was sent.', id));
        }
        return entry.profile;
    }

    /** Undefined where the CLI's own folder is used. Ours are beside the data folder, which the guard keeps agents out of. */
    async folderOf({ id, configDir, baseFolder }: Profile): Promise<string | undefined> {
        if (configDir || isDefault(id)) {
            return configDir ? expandHome(configDir) : undefined;
        }
        const name = id.replace(/[\p{Cc}\\/:*?"<>|%]|^\.|[. ]$/gu, character => `%${character.charCodeAt(0).toString(16)}`);
        return join(baseFolder ? expandHome(baseFolder) : `${await this.data.path()}-profiles`, name);
    }

    /** What an agent starts from, and finds its files by. It has none of the profile's secrets yet. */
    async environment(profile: Profile): Promise<Record<string, string>> {
        const folder = await this.folderOf(profile);
        return { ...withNetworkProxy(process.env, profile.proxy), ...folder && { CLAUDE_CONFIG_DIR: folder } };
    }

    /** The variables of the backend in which any profile keeps a key. A profile may also copy one that is no secret, such as HOME. */
    async secretVariables(): Promise<string[]> {
        const secrets = (await (await this.file()).read())
            .flatMap(({ profile: { apiKey, env = {} } }) => [apiKey, ...Object.keys(env).filter(isSecretName).map(name => env[name])]);
        return secrets.flatMap(secret => typeof secret === 'object' && 'env' in secret ? secret.env : []);
    }

    async reveal(secret: SecretRef): Promise<string> {
        const [value, place] = 'env' in secret ? [isPrivateVariable(secret.env) ? undefined : process.env[secret.env],
            nls.localize('claude/secret/env', 'the environment variable {0} of the IDE\'s backend', secret.env)]
            : 'file' in secret ? [readText(expandHome(secret.file)), secret.file]
            : ['stored' in secret ? await this.secrets.get(secret.stored) : secret.value, nls.localize('claude/secret/store', 'the secret store')];
        if (!value?.trim()) {
            throw new Error(nls.localize('claude/secret/missing', 'The profile needs a secret from {0}, and there is none.', place));
        }
        return value.trim();
    }

    /** A key goes into a header. One copied from a page or a chat can bring invisible characters along. */
    async revealKey(secret: SecretRef): Promise<string> {
        const key = (await this.reveal(secret)).replace(/\p{Default_Ignorable_Code_Point}/gu, '').trim();
        if (/[^ -~]/.test(key)) {
            throw new Error(nls.localize('claude/secret/notKey', 'The profile\'s key has a line break or a character outside ASCII, which no key has. Copy it again.'));
        }
        return key;
    }
}
