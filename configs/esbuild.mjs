import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import esbuild from 'esbuild';

const fromRoot = path => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** Bundles an app from the options that Theia generated for it, also on a machine that could not compile the native addons. */
export async function bundle({ watch, nodeOptions, others }) {
    if (!existsSync(fromRoot('node_modules/drivelist/build/Release/drivelist.node'))) {
        nodeOptions.alias = { drivelist: fromRoot('configs/no-drives.cjs') };
    }
    if (!existsSync(fromRoot('node_modules/native-keymap/build/Release/keymapping.node'))) {
        nodeOptions.external.push('native-keymap');
    }
    for (const options of [...others, nodeOptions]) {
        await (watch ? (await esbuild.context(options)).watch() : esbuild.build(options));
    }
}
