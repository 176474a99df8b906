import { randomUUID } from 'node:crypto';
import { resolve } from 'node:path';
import { ToolKind } from '../../../common/entry.js';
import { errorMessage } from '../../../common/error-message.js';
import { diffText } from '../../review/hunks.js';
import { toLf } from '../../review/line-endings.js';
import { readText } from '../../review/text-file.js';
import { readObjection } from '../../tools/read-objection.js';
import { describeInput } from '../describe-input.js';
import { DriverContext } from '../driven/agent-driver.js';
import { ToolCard } from '../driven/tool-calls.js';
import { IdeToolClient } from './ide-tool-client.js';
import { ToolCall, ToolDefinition, ToolResult } from './ollama-protocol.js';
import { callShell, SHELL_TOOL } from './shell-tool.js';

/** What a small context is spent on, in order. */
const MOST_NEEDED = [
    'ReadFile', 'ApplyEdit', 'WriteFile', SHELL_TOOL.name, 'SearchInFiles', 'findFiles', 'ReadAiMessage', 'SendAiMessage', 'ListAiSessions', 'getDiagnostics'
];

const KINDS: [RegExp, ToolKind][] = [
    [/^ReadFile$/, 'read'], [/^(SearchInFiles|findFiles)$/, 'search'],
    [/^((Write|Save|Copy|Move|Delete|Format)File|Apply(Edit|QuickFix)|RenameSymbol|OrganizeImports|saveDocument|openDiff|permission_prompt)$/, 'edit']
];

function rank({ name }: ToolDefinition): number {
    return MOST_NEEDED.includes(name) ? MOST_NEEDED.indexOf(name) : MOST_NEEDED.length;
}

function cardOf({ name, arguments: input }: ToolCall['function'], cwd: string): ToolCard {
    const { path, ...card } = describeInput(input);
    return { ...card, name, does: KINDS.find(([pattern]) => pattern.test(name))?.[1] ?? 'ide', path: path && !path.startsWith('file:') ? resolve(cwd, path) : undefined };
}

/** Undefined for anything that is not text. A missing file is empty. */
function readForDiff(path: string): string | undefined {
    try {
        return toLf(readText(path) ?? '');
    } catch {
        return undefined;
    }
}

/** The tools that the model has: the IDE's and a shell. */
export class Toolbox {
    protected readonly ide = new IdeToolClient();
    protected listed?: { readonly switches: string; readonly tools: ToolDefinition[] };

    constructor(protected readonly context: DriverContext) { }

    connect(): Promise<void> {
        return this.ide.connect(Object.values(this.context.launch.tools));
    }

    /** The most needed come first. The user can switch groups on and off between turns. */
    async list(): Promise<ToolDefinition[]> {
        const { info, settings } = this.context.host;
        const switches = JSON.stringify([info.config?.toolsOff, settings['claude.messaging.enabled']]);
        if (this.listed?.switches !== switches) {
            this.listed = { switches, tools: [SHELL_TOOL, ...await this.ide.list()].sort((a, b) => rank(a) - rank(b)) };
        }
        return this.listed.tools;
    }

    /** Gives what the model is to hear, also of a failure. */
    async call({ function: call }: ToolCall, signal: AbortSignal): Promise<string> {
        const id = randomUUID();
        const result = await (call.name === SHELL_TOOL.name ? callShell(id, call.arguments, this.context, signal) : this.callIde(id, call, signal))
            .catch(error => ({ failed: true, output: signal.aborted ? 'The user stopped the turn before this call had a result.' : errorMessage(error) }));
        await this.context.calls.finish(id, result);
        return result.output;
    }

    dispose(): void {
        this.ide.dispose();
    }

    protected async callIde(id: string, call: ToolCall['function'], signal: AbortSignal): Promise<ToolResult> {
        const { calls, host, launch } = this.context;
        const card = cardOf(call, launch.cwd);
        calls.show(id, card);
        // A file that the guard protects is not opened for the sake of a card.
        const before = card.does === 'edit' && card.path && await readObjection(host, [card.path]) === undefined ? readForDiff(card.path) : undefined;
        const result = await this.ide.call(call.name, call.arguments, signal);
        const after = before === undefined || result.failed ? undefined : readForDiff(card.path!);
        if (after !== undefined && after !== before) {
            calls.show(id, { ...card, input: '', diff: diffText(before!, after) });
        }
        return result;
    }
}
