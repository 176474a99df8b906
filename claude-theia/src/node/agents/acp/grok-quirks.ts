import { nls } from '@theia/core/lib/common/nls';
import { z } from 'zod';
import { DriverContext } from '../driven/agent-driver';
import { AcpCall } from './acp-call';
import { AcpQuirks, ideToolName, TOOL_TIMEOUT_MS } from './acp-quirks';
import { writeAskingPlugin } from './asking-plugin';

const HARMLESS = ['todo_write', 'search_tool', 'get_command_or_subagent_output', 'scheduler_list'];
const sessionInfo = z.object({ result: z.object({ context: z.object({ used: z.number(), total: z.number() }) }) });

export function grokQuirks({ launch: { scope, tools } }: DriverContext): AcpQuirks {
    return {
        args: ['--permission-mode', 'default', 'agent', '--no-leader', '--plugin-dir', writeAskingPlugin(scope), 'stdio'],
        env: { GROK_ASK_USER_QUESTION: '0' },
        sessionMeta: { yoloMode: false, autoMode: false, mcpConfig: Object.fromEntries(Object.keys(tools).map(name => [name, { toolTimeoutMs: TOOL_TIMEOUT_MS }])) },
        takesImages: true,
        writesThroughIde: true,
        interject: (request, text) => request('_x.ai/interject', { text }),
        identify: call => {
            const { firstTitle } = call;
            if (firstTitle !== 'use_tool') {
                return { name: firstTitle, caller: 'agent', harmless: HARMLESS.includes(firstTitle) };
            }
            const { tool_input: rawInput, file, tool_input_file: inputFile } = AcpCall.input(call);
            const name = AcpCall.field(call, 'tool_name') ?? firstTitle;
            // A call can be read from a file, and then it is not the one that we see.
            const ours = !file && ideToolName(name, tools, '__');
            return { name: ours || name, caller: ours ? 'ide' : 'third-party', input: file || inputFile ? undefined : AcpCall.input({ ...call, rawInput }) };
        },
        offersCommand: name => !/^(always-approve|yolo|auto|hooks|plugins|reload-plugins)\b/.test(name),
        readContext: async request => {
            const { used, total } = sessionInfo.parse(await request('_x.ai/session/info')).result.context;
            return { size: total, shares: [{ name: nls.localize('claude/agents/conversation', 'Conversation'), tokens: used }] };
        }
    };
}
