/** Whether a variable is Theia's own, and must reach no agent. */
export function isPrivateVariable(name: string): boolean {
    return /^(THEIA_.*TOKEN|ELECTRON_RUN_AS_NODE)$/i.test(name);
}

/** The backend's environment without Theia's own secrets, and with loopback exempt from any proxy. */
export function agentEnvironment(base: Readonly<Record<string, string | undefined>>, platform = process.platform): Record<string, string> {
    const env = Object.fromEntries(Object.entries(base).filter((entry): entry is [string, string] => entry[1] !== undefined && !isPrivateVariable(entry[0])));
    // Programs disagree on which spelling wins, so both get the same list.
    const hosts = [env.no_proxy, env.NO_PROXY, '127.0.0.1,localhost'].flatMap(list => list?.split(',') ?? []).map(host => host.trim()).filter(Boolean);
    env.NO_PROXY = env.no_proxy = hosts.includes('*') ? '*' : [...new Set(hosts)].join(',');
    // Or else the `node` in an npm shim would be looked for in the project first.
    return platform === 'win32' ? { ...env, NoDefaultCurrentDirectoryInExePath: '1' } : env;
}
