import { nls } from '@theia/core/lib/common/nls';
import { isAbsolute, sep } from 'node:path';
import * as z from 'zod';
import { errorMessage } from '../../../common/error-message.js';
import { DriverContext } from '../driven/agent-driver.js';
import { wholeContext } from '../driven/whole-context.js';
import { existing } from '../mentioned-files.js';
import { AcpCall } from './acp-call.js';
import { AcpQuirks, ideToolName, Interceptor, TOOL_TIMEOUT_MS } from './acp-quirks.js';

const HOOKS = 'x.ai/hooks';

/** The most that Grok 1.0 gives a hook. After that it lets the call run, so we answer before. */
const HOOK_TIMEOUT_S = 600;
const HOOK_LIMIT_MS = (HOOK_TIMEOUT_S - 30) * 1000;

/** Grok leaves its plan mode through a dialog of its own. */
const NO_PLAN_MODE = 'Only the user switches to Plan mode, in the IDE. Give your plan as a reply.';

const KINDS = new Map(Object.entries({
    run_terminal_command: 'execute', monitor: 'execute', read_file: 'read', list_dir: 'search', grep: 'search', search_replace: 'edit', write: 'edit', apply_patch: 'edit'
}));
/** No path that can be opened is longer. */
const MENTION = /(?<!\w)@(?=\p{White_Space}*@?(\P{White_Space}{1,4100}))/gu;
const HARMLESS = ['todo_write', 'search_tool', 'get_command_or_subagent_output', 'scheduler_list'];
const sessionInfo = z.object({ result: z.object({ context: z.object({ used: z.number(), total: z.number() }) }) });

const hookInput = z.object({ toolName: z.string(), toolUseId: z.string(), toolInput: z.unknown(), toolInputTruncated: z.boolean() });

/** Grok runs what it deems safe, or what any settings file allows, without asking. A client's hook sees those calls too. An error would let the call run. */
async function answerHook(params: unknown, intercept: Interceptor): Promise<object> {
    const reason = await hookInput.parseAsync(params).then(({ toolName, toolUseId, toolInput, toolInputTruncated }) => toolName === 'enter_plan_mode' ? NO_PLAN_MODE
        : intercept({ toolName, toolCallId: toolUseId, rawInput: toolInputTruncated ? undefined : toolInput }, HOOK_LIMIT_MS)).catch(errorMessage);
    return reason === undefined ? { decision: 'continue' } : { decision: 'deny', systemMessage: reason };
}

/** Grok 1.0 attaches `@path` and `@ path:1-2` anywhere in a prompt. A link in the path is followed before a `..` after it. */
function mentionedPaths(text: string, cwd: string): string[] {
    const names = text.matchAll(MENTION).flatMap(([, name]) => [name, name.replace(/:[^:]*$/, '')]);
    return existing(names.map(name => isAbsolute(name) ? name : cwd + sep + name).toArray());
}

export function grokQuirks({ launch: { tools, cwd } }: DriverContext): AcpQuirks {
    return {
        args: ['--permission-mode', 'default', 'agent', '--no-leader', 'stdio'],
        hook: intercept => ({ requests: { '_x.ai/hooks/run': params => answerHook(params, intercept) } }),
        env: { GROK_ASK_USER_QUESTION: '0' },
        sessionMeta: {
            [HOOKS]: { PreToolUse: [{ hookCallbackIds: ['theia'], timeout: HOOK_TIMEOUT_S }] },
            yoloMode: false,
            autoMode: false,
            mcpConfig: Object.fromEntries(Object.keys(tools).map(name => [name, { toolTimeoutMs: TOOL_TIMEOUT_MS }]))
        },
        takesImages: true,
        writesThroughIde: true,
        verify: async ({ extensions }) => {
            if (!(HOOKS in extensions)) {
                throw new Error(nls.localize('claude/agents/grokHooks', 'This version of Grok cannot be made to ask first. Update it.'));
            }
        },
        interject: (request, text) => request('_x.ai/interject', { text }),
        identify: call => {
            const name = call.toolName ?? call.firstTitle;
            if (name !== 'use_tool' && !name.includes('__')) {
                return { name, caller: 'agent', kind: KINDS.get(name), harmless: HARMLESS.includes(name) };
            }
            // The hook names the tool behind `use_tool`, whose input may also come from a file.
            const { tool_input: rawInput, file, tool_input_file: inputFile } = AcpCall.input(call);
            const ours = ideToolName(name, tools, '__');
            return { name: ours ?? name, caller: ours ? 'ide' : 'third-party', input: !rawInput || file || inputFile ? undefined : AcpCall.input({ ...call, rawInput }) };
        },
        // `/context` draws only on Grok's own screen.
        offersCommand: name => name !== 'context' && !/^(always-approve|yolo|auto|hooks|plugins|reload-plugins)\b/.test(name),
        attaches: text => mentionedPaths(text, cwd),
        readContext: async request => {
            const { used, total } = sessionInfo.parse(await request('_x.ai/session/info')).result.context;
            return wholeContext(used, total);
        }
    };
}
