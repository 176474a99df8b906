import { delimiter } from 'node:path';

/** The environment without what npm added. It puts the repository's node_modules/.bin first on PATH, where it would hide the user's own CLI and tools. */
export function userEnvironment() {
    const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_/.test(name)));
    const pathName = Object.keys(env).find(name => name.toUpperCase() === 'PATH');
    env[pathName] = env[pathName].split(delimiter).filter(folder => !/node_modules[\\/]\.bin$|node-gyp-bin$/.test(folder)).join(delimiter);
    return env;
}
