import { Machine } from '../machine.js';
import { UNKNOWN } from '../marks.js';
import { contains } from './path-text.js';

const BROWSERS = [
    'google-chrome', 'chromium', 'BraveSoftware', 'microsoft-edge', 'Microsoft Edge', 'vivaldi', 'opera', 'Google/Chrome', 'Microsoft/Edge', 'Firefox', 'Mozilla', 'Arc'
];
const VAULTS = ['1Password', 'op', 'Bitwarden', 'Bitwarden CLI', 'keepassxc', 'Bitcoin', 'Electrum', 'Ethereum', 'Exodus', 'Ledger Live', 'solana'];
const TOOLS = [
    'gcloud', 'doctl', 'hcloud', 'rclone', 'sops', 'gh/hosts.yml', 'GitHub CLI/hosts.yml', 'glab-cli', 'hub', 'github-copilot', 'git/credentials', 'containers/auth.json',
    'opencode/auth.json', 'opencode/mcp-auth.json', 'keyrings', 'kwalletd', 'fish/fish_history', 'atuin', 'Code/User/globalStorage/state.vscdb', 'postgresql/pgpass.conf', 'gnupg'
];
const APPLICATION_DATA = ['.config', '.local/share', 'Library/Application Support', 'AppData/Roaming', 'AppData/Local'];

/** Files and folders below a home. They are known by their ending, so a copy or another profile counts too. */
const HOME_STORES = [
    '.ssh', '.gnupg', '.aws', '.azure', '.oci', '.kube', '.docker/config.json', '.terraform.d/credentials.tfrc.json', '.terraformrc', '.vault-token', '.pulumi/credentials.json',
    '.s3cfg', '.boto', '.databrickscfg', '.fly/config.yml', '.pgpass', '.my.cnf', '.mylogin.cnf', '.netrc', '_netrc', '.git-credentials', '.npmrc', '.yarnrc.yml', '.pypirc',
    '.cargo/credentials', '.cargo/credentials.toml', '.gem/credentials', '.m2/settings.xml', '.gradle/gradle.properties', '.composer/auth.json', '.cache/huggingface/token',
    '.claude.json', '.claude/ide', '.codex/auth.json', '.copilot/config.json', '.grok/auth.json', '.grok/user-settings.json', '.pi/agent/auth.json',
    '.copilot/mcp-oauth-config', '.copilot/mcp-secrets', '.grok/mcp_credentials.json', '.pi/agent/mcp-auth.json',
    '.gemini/oauth_creds.json', '.password-store', '.mozilla', '.thunderbird', '.pki', '.bitcoin', '.electrum', '.ethereum', '.monero', 'snap/firefox', 'snap/chromium',
    'Library/Keychains', 'Library/Cookies', 'Library/Safari', 'AppData/Roaming/Microsoft/Protect', 'AppData/Roaming/Microsoft/Credentials', 'AppData/Local/Microsoft/Credentials',
    'AppData/Local/Microsoft/Vault', 'AppData/Roaming/Microsoft/Windows/PowerShell/PSReadLine',
    ...APPLICATION_DATA.flatMap(base => [...BROWSERS, ...VAULTS, ...TOOLS].map(name => `${base}/${name}`))
].map(store => store.toLowerCase());

const SYSTEM_STORES = [
    'etc/shadow', 'etc/shadow-', 'etc/gshadow', 'etc/master.passwd', 'etc/krb5.keytab', 'etc/ssl/private', 'etc/kubernetes', 'etc/wireguard', 'etc/rancher/k3s', 'run/secrets',
    'etc/networkmanager/system-connections', 'var/db/dslocal', 'windows/system32/config', 'windows/ntds', 'proc/kcore', 'dev/mem'
];

const STORE = new RegExp(`/(${[...HOME_STORES, ...SYSTEM_STORES].join('|').replaceAll('.', '\\.')})(/|$)`);
/** Known in any folder. A variable such as CODEX_HOME can move an agent's `auth.json` anywhere. */
const KEY_NAME =
    /\/(id_(rsa|dsa|ecdsa|ed25519)(_sk)?|ssh_host_\w+_key|\.\w*[_-]history|\.z?history|(\.credentials|auth)\.json|wallet\.dat|krb5cc_\w+)$|^\/proc\/(.*\/)?(environ|mem)$/;
/** Weak evidence, which counts only where the folder is known. */
const KEY_KIND = /\.(pem|key|p12|pfx|ppk|jks|keystore|kdbx|keytab|ovpn)$|\/\.env(\.(local|prod|production))?$/;
const PUBLIC = /\/\.ssh\/(known_hosts[^/]*|[^/]*\.pub)$|\/(certs|certifi|ca-certificates|ca-trust)\/[^/]*$|\/(cacert|cert|fullchain|ca-bundle)\.pem$/;

const ANY_HOME = /^(\/[a-z]:|\/mnt\/[a-z])?\/(home|users)\/[^/]+|^\/root(?=\/|$)/;
const ancestors = (path: string): string[] => path.split('/').map((_, index, names) => names.slice(0, index).map(name => `/${name}`).join(''));
const ABOVE_HOME_STORES = new Set(HOME_STORES.flatMap(ancestors));
const ABOVE_SYSTEM_STORES = new Set(SYSTEM_STORES.flatMap(ancestors));

export function isCredential(path: string): boolean {
    const lower = path.toLowerCase();
    return !PUBLIC.test(lower) && (STORE.test(lower) || KEY_NAME.test(lower) || KEY_KIND.test(lower) && !lower.includes(UNKNOWN));
}

/** Whether a known store lies somewhere below `folder`. */
export function holdsCredentials(folder: string, { home, platform }: Machine): boolean {
    const lower = folder.toLowerCase();
    const owner = contains(home, folder, platform) ? home : ANY_HOME.exec(lower)?.[0];
    return contains(folder, home, platform) || ABOVE_SYSTEM_STORES.has(lower.replace(/^(\/[a-z]:|\/private|\/mnt\/c)/, ''))
        || !!owner && ABOVE_HOME_STORES.has(lower.slice(owner.length));
}

/** A run's folder holds its tokens. The uploads in it are meant for the agent. */
export function isOwnSecret(path: string, recursive: boolean, { dataFolder, tmp, platform }: Machine): boolean {
    const inRun = /\/claude-theia-[^/]*(\/[\w-]*(mcp|settings)[\w-]*\.json|\/[^/]*[*?][^/]*)?$/i.exec(path);
    const holder = recursive && contains(path, dataFolder, platform);
    return holder || contains(dataFolder, path, platform) || recursive && path === tmp || !!inRun && path.slice(0, inRun.index) === tmp && (recursive || !!inRun[1]);
}

export function isUpload(path: string, { tmp, platform }: Machine): boolean {
    return contains(tmp, path, platform) && /^\/claude-theia-[^/]+\/file-[^/]+\//.test(path.slice(tmp.length));
}
