// Starts the real Electron app on a scripted model. With --packaged it starts what `npm run package` made.
import { _electron, expect } from '@playwright/test';
import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Ide } from '../harness/fixtures';
import { CLAUDE, REPOSITORY, Sandbox } from '../harness/sandbox';
import { ScriptedModel } from '../model/scripted-model';
import { DESKTOP_FILES, runDesktopJob } from './desktop-job';

const APP = join(REPOSITORY, 'electron-app');

/** What a window, and any program on Windows, cannot do without. */
const SYSTEM_VARIABLES = /^(DISPLAY|XAUTHORITY|SystemRoot|SystemDrive|ComSpec|PATHEXT|ProgramFiles)$/i;

function program() {
    if (!process.argv.includes('--packaged')) {
        return { executablePath: createRequire(join(APP, 'package.json'))('electron'), args: [APP] };
    }
    const inside = { darwin: 'Theia with Claude.app/Contents/MacOS/theia-claude', win32: 'theia-claude.exe' }[process.platform] ?? 'theia-claude';
    return { executablePath: join(APP, 'dist', `Theia with Claude-${process.platform}-${process.arch}`, inside), args: [] };
}

/** On Windows the CLI is started through a shim, as npm installs it. */
function setUpSystem(sandbox: Sandbox) {
    const { env, home, temp } = sandbox;
    Object.assign(env, Object.fromEntries(Object.entries(process.env).filter(([name]) => SYSTEM_VARIABLES.test(name))));
    if (process.platform !== 'win32') {
        return CLAUDE;
    }
    const { SystemRoot, ProgramFiles } = process.env;
    Object.assign(env, { USERPROFILE: home, APPDATA: home, LOCALAPPDATA: home, TEMP: temp, TMP: temp, PATH: `${SystemRoot}\\System32;${ProgramFiles}\\Git\\cmd` });
    delete env.SHELL;
    sandbox.write({ 'my tools/claude.cmd': `@"${CLAUDE}" %*\r\n` }, home);
    return join(home, 'my tools/claude.cmd');
}

async function smoke(model: ScriptedModel, sandbox: Sandbox) {
    sandbox.write(DESKTOP_FILES);
    sandbox.write({
        '.theia/settings.json': {
            'claude.executablePath': setUpSystem(sandbox),
            'security.workspace.trust.trustedFolders': [pathToFileURL(sandbox.project).href],
            'typescript.disableAutomaticTypeAcquisition': true,
            'application.confirmExit': 'never'
        }
    }, sandbox.home);
    const { executablePath, args } = program();
    const app = await _electron.launch({ executablePath, args: [...args, sandbox.project, `--electronUserData=${join(sandbox.home, 'electron')}`], env: sandbox.env });
    [app.process().stdout, app.process().stderr].forEach(output => output.pipe(process.stdout));
    const ide = new Ide(await app.firstWindow(), sandbox, model);
    try {
        await ide.ready();
        await runDesktopJob(ide);
    } catch (error) {
        await ide.page.screenshot({ path: join(REPOSITORY, '.cache/test-results/smoke.png') });
        throw error;
    } finally {
        await app.close();
    }
    // A watchdog removes its session's folder last, once the processes are gone.
    await expect.poll(() => readdirSync(sandbox.temp).filter(name => name.startsWith('claude-theia-')), { timeout: 60_000 }).toEqual([]);
}

ScriptedModel.start().then(async model => {
    const sandbox = new Sandbox(model.url);
    await smoke(model, sandbox).finally(() => model.stop());
    sandbox.remove();
    console.log('The desktop app works.');
}).catch(error => {
    console.error(error);
    process.exit(1);
});
