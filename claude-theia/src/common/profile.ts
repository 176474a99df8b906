export const DEFAULT_PROFILE = 'Default';

export const CONNECTIONS = ['claude-managed', 'subscription-token', 'api-key', 'claude-compatible', 'openai-compatible', 'chatgpt'] as const;
export type Connection = typeof CONNECTIONS[number];

export const TIERS = ['sonnet', 'opus', 'haiku'] as const;

/** Where a secret is. A window sends `value` to have it stored, and never gets it back. */
export type SecretRef = { readonly env: string } | { readonly file: string } | { readonly stored: string } | { readonly value: string };

export interface ProfileModel {
    readonly id: string;
    readonly alias?: typeof TIERS[number] | 'custom';
    /** Whether the provider listed it when last asked. */
    readonly available?: boolean;
    readonly explicitCache?: boolean;
}

export interface NetworkProxy {
    readonly mode: 'system' | 'none' | 'custom';
    readonly http?: string;
    readonly https?: string;
    readonly noProxy?: string;
}

/** An entry of profiles.json. */
export interface Profile {
    /** What sessions and assignments refer to. It is the name that the profile first had, so a rename changes nothing else. */
    readonly id: string;
    readonly name: string;
    readonly connection: Connection;
    readonly baseUrl?: string;
    /** For `subscription-token`, the token, which may only be named by `env` or `file`. */
    readonly apiKey?: SecretRef;
    /** The format that an OpenAI-compatible provider is spoken to in. When absent, it follows from the address and the model. */
    readonly api?: 'chat' | 'responses';
    /** The sign-in service of a `chatgpt` profile, if it is not OpenAI's own. */
    readonly issuer?: string;
    readonly models?: readonly ProfileModel[];
    /** A folder of the user's choice for the CLI's configuration. */
    readonly configDir?: string;
    /** The base folder that was set when the profile was made. */
    readonly baseFolder?: string;
    readonly proxy?: NetworkProxy;
    readonly env?: Readonly<Record<string, string | SecretRef>>;
    readonly args?: string;
    readonly maxTurns?: number;
    readonly maxBudgetUsd?: number;
    readonly fallbackModel?: string;
    readonly addDirs?: readonly string[];
    readonly betas?: readonly string[];
    readonly strictMcp?: boolean;
    readonly mcpServers?: Readonly<Record<string, Readonly<Record<string, unknown>>>>;
}

/** A profile as a window gets it. Whatever in it looks like a secret is masked, and keeps its value if it is saved unchanged. */
export interface ProfileView {
    readonly profile: Profile;
    /** The CLI's configuration folder. Absent when the CLI's own is used. */
    readonly folder?: string;
    /** Who is signed in to a `chatgpt` profile. */
    readonly account?: string;
    /** What is wrong with its entry in the file. Such a profile has only its name, and starts no session. */
    readonly error?: string;
}

export interface ProfileList {
    /** Default comes first. */
    readonly profiles: readonly ProfileView[];
    /** Profile ids, by the URI of a workspace root. */
    readonly assignments: Readonly<Record<string, string>>;
    /** The URI of profiles.json. */
    readonly file: string;
    /** A sentence on where typed secrets are kept. */
    readonly secretStore: string;
    /** Why the file cannot be read at all. */
    readonly error?: string;
}

export const PROFILE_SERVICE_PATH = '/services/claude/profiles';

/** Each call rejects with a cause that can be shown as it is. */
export interface ProfileServer {
    list(): Promise<ProfileList>;
    /** Gives the new profile's id. A copy has the original's keys, but not its sign-in or conversations. */
    create(name: string, copyOf?: string): Promise<string>;
    /** Also renames. The key is dropped if the profile now has another provider, unless a new one comes with it. */
    save(profile: Profile): Promise<void>;
    /** With `withData`, its configuration folder and the conversations in it go too, unless that is a custom folder. */
    delete(id: string, withData: boolean): Promise<void>;
    /** Without an id, the root goes back to the default profile. */
    assign(root: string, id?: string): Promise<void>;
    /** The id of the profile that a new session in this folder gets. */
    profileFor(folder: string): Promise<string>;
    /** Tries the saved profile without calling a model, and says what it found. */
    test(id: string): Promise<string>;
    fetchModels(id: string): Promise<string[]>;
    /** Starts a ChatGPT sign-in, which cancels any earlier attempt. Gives the link to open in any browser. */
    signInLink(id: string): Promise<string>;
    /** Takes the whole address that the browser ended up at. */
    completeSignIn(id: string, pasted: string): Promise<void>;
    signOut(id: string): Promise<void>;
}

export interface ProfileClient {
    notifyChanged(): void;
}
