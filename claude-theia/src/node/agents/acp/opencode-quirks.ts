import { nls } from '@theia/core/lib/common/nls';
import { parse, ParseError } from 'jsonc-parser';
import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { DriverContext } from '../driven/agent-driver.js';
import { AcpQuirks, ideToolName, TOOL_TIMEOUT_MS } from './acp-quirks.js';
import { commandQuirks, commandTable } from './opencode-commands.js';
import { shellWithoutPassword } from './opencode-shell.js';

const MODES = { working: 'build', planning: 'plan' };
const OWN_TOOLS = ['bash', 'edit', 'write', 'apply_patch', 'read', 'glob', 'grep', 'list', 'lsp', 'webfetch', 'websearch', 'todowrite', 'invalid'];

const table = z.record(z.string(), z.unknown()).catch({});
const rules = z.preprocess(value => typeof value === 'string' ? { '*': value } : value, z.record(z.string(), z.union([z.string(), z.record(z.string(), z.string())]))).default({});
const resolvedConfig = z.object({
    permission: rules,
    shell: z.string().optional(),
    mcp: table,
    agent: z.record(z.string(), z.object({ permission: rules })).default({}),
    command: commandTable
});
type Rules = z.infer<typeof rules>;

/**
 * Asks about everything that `layers` do not deny. OpenCode obeys the last rule that matches, and a key that it has met keeps its place when
 * configurations merge. So each key here is made new, with stars that leave its meaning much as it was.
 */
function askingRules(layers: readonly Rules[]): Rules {
    const taken = new Set(layers.flatMap(Object.keys));
    const ask = (action: string): string => action === 'deny' ? action : 'ask';
    return Object.fromEntries([{ '*': 'ask' }, ...layers].flatMap(layer => Object.entries<Rules[string]>(layer)).map(([name, rule]) => {
        let key = `${name}**`;
        while (taken.has(key)) {
            key += '*';
        }
        taken.add(key);
        return [key, typeof rule === 'string' ? ask(rule) : Object.fromEntries(Object.entries(rule).map(([pattern, action]) => [pattern, ask(action)]))];
    }));
}

export async function openCodeQuirks({ launch, run }: DriverContext): Promise<AcpQuirks> {
    const faults: ParseError[] = [];
    const resolved = resolvedConfig.safeParse(parse(await run(['debug', 'config']), faults)).data;
    if (!resolved || faults.length > 0) {
        throw new Error(nls.localize('claude/agents/openCodeConfig', 'The output of "opencode debug config" could not be read, so OpenCode cannot be made to ask first.'));
    }
    const given = table.parse(parse(launch.env.OPENCODE_CONFIG_CONTENT ?? ''));
    // Its separator is in our tools' names too, so a server called `theia_show` must not pass for ours.
    const otherPrefixes = Object.keys(resolved.mcp).filter(server => !Object.hasOwn(launch.tools, server)).map(server => `${server.replace(/[^\w-]/g, '_')}_`);
    const modes = table.parse(given.mode);
    const modeOf = (name: string, denied: Rules): object => ({
        ...table.parse(modes[name]),
        disable: false,
        // A subagent's questions never reach the client in 1.19, and the other tools here need OpenCode's own screen.
        permission: askingRules([resolved.permission, resolved.agent[name]?.permission ?? {}, { task: 'deny', question: 'deny', plan_enter: 'deny', plan_exit: 'deny', ...denied }])
    });
    const config = {
        ...given,
        shell: await shellWithoutPassword(launch, resolved.shell) ?? resolved.shell,
        default_agent: MODES.working,
        // `mode` is merged after `agent`, wherever each comes from.
        mode: { ...modes, [MODES.working]: modeOf(MODES.working, {}), [MODES.planning]: modeOf(MODES.planning, { edit: 'deny' }) },
        // A formatter would change what the user has approved.
        formatter: false,
        experimental: { ...table.parse(given.experimental), mcp_timeout: TOOL_TIMEOUT_MS }
    };
    return {
        // It serves HTTP as well, to anyone unless it has a password.
        args: ['acp', '--hostname', '127.0.0.1', '--mdns=false'],
        env: { OPENCODE_CONFIG_CONTENT: JSON.stringify(config), OPENCODE_SERVER_PASSWORD: randomUUID() },
        modes: MODES,
        joinsPrompts: true,
        identify: ({ firstTitle, kind }) => {
            const name = kind === 'execute' ? 'bash' : firstTitle;
            const ours = kind === 'other' && !otherPrefixes.some(prefix => name.startsWith(prefix)) ? ideToolName(name, launch.tools, '_') : undefined;
            return { name: ours ?? name, caller: ours ? 'ide' : OWN_TOOLS.includes(name) ? 'agent' : 'third-party', harmless: name === 'todowrite' };
        },
        ...commandQuirks(resolved.command, launch)
    };
}
