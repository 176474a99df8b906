const { existsSync } = require('node:fs');
const { join } = require('node:path');

// A packaged app has its plugins inside, and a checkout beside it.
const plugins = ['plugins', '../plugins'].map(name => join(module.path, name)).find(existsSync);
if (plugins) {
    process.env.THEIA_DEFAULT_PLUGINS ??= `local-dir:${plugins}`;
}

require('./lib/backend/electron-main.js');
