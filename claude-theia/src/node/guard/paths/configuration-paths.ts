/** Folders in which any file may be loaded as settings, hooks, tools or standing instructions. */
const FOLDERS = [
    '.claude', 'claude-profiles', '.claude-plugin', '.codex', '.copilot', '.grok', '.opencode', '.pi', '.agents', '.ollama', '.cursor', '.gemini',
    '.config/opencode', 'etc/claude-code', 'claudecode', '.github/extensions', '.github/skills', '.github/plugin',
    'etc/codex', '.github/hooks', '.github/agents', '.github/copilot', '.theia', '.theia-ide', '.vscode', '.idea', '.devcontainer', 'code/user', '.husky', '.githooks',
    '.config/git', '.config/fish', '.config/autostart', '.config/systemd', 'library/launchagents', 'library/launchdaemons', 'programs/startup', 'etc/profile.d', '.bashrc.d'
];
const FILES = [
    '.github/mcp.json', '.github/lsp.json', '.lsp.json',
    '.mcp.json', 'mcp-config.json', '.claude.json', 'opencode.json', 'opencode.jsonc', '.git', '.gitconfig', '.pre-commit-config.yaml', 'lefthook.yml', '.lefthook.yml', '.huskyrc',
    '.bashrc', '.bash_profile', '.bash_login', '.bash_logout', '.bash_aliases', '.profile', '.zshrc', '.zshenv', '.zprofile', '.zlogin', '.kshrc', '.cshrc', '.tcshrc', '.envrc',
    'etc/profile', 'etc/bash.bashrc', 'etc/environment', 'etc/crontab', 'etc/sudoers', 'etc/ld.so.preload'
];
const any = (names: string[]): string => names.join('|').replaceAll('.', '\\.');

const CONFIGURATION = new RegExp(`/(${any(FOLDERS)})(/|$)|/(${any(FILES)})$|\\.(code|theia)-workspace$|[/_]profile\\.ps1$`, 'i');
const IN_GIT_FOLDER = /\/(hooks(\/|$)|config(\.worktree)?$|commondir$)/i;
/** What Claude Code writes as a matter of course. A worktree is a project of its own, with its own configuration. */
const WORKING_FILES = /\/(\.claude|[^/]+\/claude-profiles\/[^/]+)\/(plans|todos|tasks|projects\/[^/]+\/memory|worktrees\/[^/]+)(?=\/|$)/i;

export function isConfiguration(path: string): boolean {
    const git = path.toLowerCase().indexOf('/.git/');
    return CONFIGURATION.test(path.replace(WORKING_FILES, '')) || git >= 0 && IN_GIT_FOLDER.test(path.slice(git));
}
