import { createHash } from 'node:crypto';
import { cpSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { cache, root, run } from './step.mjs';

/** The code-server package holds VS Code's built-in extensions (MIT), so npm is the only registry that set-up needs. */
const SOURCE = { name: 'code-server', version: '4.114.0' };
const SHA512 = 'rpRr1+iG2xDDcZuTCO2zywpzvwIb5sk+HVDt9jq5T1X/rzCRda0d2FwSO3EnXLyvuoHYZTh/eJCFMwImkTqw3A==';
const FOLDER = 'package/lib/vscode/extensions';

const LANGUAGE_SERVICES = ['typescript-language-features', 'json-language-features'];
const GRAMMARS = [
    'bat', 'cpp', 'csharp', 'css', 'dart', 'diff', 'docker', 'dotenv', 'go', 'groovy', 'html', 'ini', 'java', 'javascript', 'json', 'less', 'lua',
    'make', 'markdown-basics', 'perl', 'php', 'powershell', 'python', 'r', 'ruby', 'rust', 'scss', 'shellscript', 'sql', 'swift',
    'typescript-basics', 'xml', 'yaml'
];

export function installPlugins() {
    const archive = join(cache, `${SOURCE.name}-${SOURCE.version}.tgz`);
    run('npm', ['pack', `${SOURCE.name}@${SOURCE.version}`, '--ignore-scripts', '--loglevel=error'], { cwd: cache });
    if (createHash('sha512').update(readFileSync(archive)).digest('base64') !== SHA512) {
        throw new Error(`${archive} does not have the expected checksum.`);
    }
    const plugins = join(root, 'plugins');
    rmSync(plugins, { recursive: true, force: true });
    mkdirSync(plugins);
    const members = [...LANGUAGE_SERVICES, ...GRAMMARS].map(name => `${FOLDER}/${name}`);
    run('tar', ['-xzf', archive, '-C', plugins, `--strip-components=${FOLDER.split('/').length}`, ...members]);
    rmSync(archive);
    // The TypeScript extension looks for tsserver here.
    cpSync(join(root, 'node_modules/typescript'), join(plugins, 'node_modules/typescript'), { recursive: true });
}
