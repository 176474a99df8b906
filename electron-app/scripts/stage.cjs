const { cpSync, rmSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { name, productName, version, license, main, theia } = require('../package.json');

/** Fills `folder` with all that the app needs to run. The bundles hold the dependencies. Claude Code is left out: its licence does not let us pass it on. */
exports.stage = folder => {
    rmSync(folder, { recursive: true, force: true });
    for (const [from, to] of [['lib', 'lib'], [main, main], ['../plugins', 'plugins'], ['../LICENSE', 'LICENSE']]) {
        cpSync(join(module.path, '..', from), join(folder, to), { recursive: true, dereference: true });
    }
    writeFileSync(join(folder, 'package.json'), JSON.stringify({ name, productName, version, license, main, theia, author: 'The claude-theia authors' }, undefined, 2));
};
