import { isAbsolute } from 'node:path';
import { DriverContext } from '../driven/agent-driver';
import { AcpQuirks, ideToolName, TOOL_TIMEOUT_MS } from './acp-quirks';
import { writeAskingPlugin } from './asking-plugin';

const AGENT_MODE = 'https://agentclientprotocol.com/protocol/session-modes#agent';

export function copilotQuirks({ launch: { scope, tools } }: DriverContext): AcpQuirks {
    const mcpServers = Object.fromEntries(Object.entries(tools).map(([name, endpoint]) => [name, { type: 'http', ...endpoint, tools: ['*'], timeout: TOOL_TIMEOUT_MS }]));
    return {
        args: ['--acp', '--no-auto-update', '--no-ask-user', '--plugin-dir', writeAskingPlugin(scope), '--additional-mcp-config', `@${scope.writeJson('mcp.json', { mcpServers })}`],
        env: { COPILOT_ALLOW_ALL: 'false', COPILOT_ASSISTED_APPROVAL: 'false' },
        knowsTools: true,
        // A conversation may have been left in autopilot, which allows everything.
        modes: { working: AGENT_MODE, planning: AGENT_MODE },
        identify: ({ firstTitle, kind }) => {
            const ours = kind === 'other' && ideToolName(firstTitle, tools, '-');
            return { name: ours || firstTitle, caller: ours ? 'ide' : 'agent' };
        },
        offersCommand: name => !/^(allow-all|yolo|autopilot|permissions|plugin|add-dir|cwd|cd)$/.test(name),
        notice: chunk => {
            const [, label, text] = /^(Error|Warning|Info): (.+)$/s.exec(chunk) ?? [];
            return label ? { topic: label === 'Error' ? 'error' : label === 'Warning' ? 'warning' : 'info', text: label === 'Info' && isAbsolute(text) ? undefined : text } : undefined;
        }
    };
}
