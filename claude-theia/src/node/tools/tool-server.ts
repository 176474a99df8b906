import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import { ContributionProvider } from '@theia/core/lib/common/contribution-provider';
import { inject, injectable, named } from '@theia/core/shared/inversify';
import { AgentHost, Launch, LaunchContribution } from '../session/agent-backend';
import { IdeTool, offersGroup, ToolContext } from './ide-tool';

const SERVER_NAME = 'theia';
/** About 10,000 tokens. The CLI would move a much longer result into a file. */
const MAX_RESULT_LENGTH = 40_000;

export function boundedText(result: unknown): string {
    const text = typeof result === 'string' ? result : JSON.stringify(result) ?? 'Done.';
    return text.length > MAX_RESULT_LENGTH ? `${text.slice(0, MAX_RESULT_LENGTH)}\n[Cut: ${text.length - MAX_RESULT_LENGTH} more characters. Ask for less.]` : text;
}

/** Serves the IDE tools to each agent over MCP. It keeps no state between requests, so an agent can reconnect at any time. */
@injectable()
export class ToolServer implements LaunchContribution {
    @inject(ContributionProvider) @named(IdeTool) protected readonly tools!: ContributionProvider<IdeTool>;

    /** Each server would otherwise build its own, which takes longer than most calls. */
    protected readonly validator = new AjvJsonSchemaValidator();

    contribute(launch: Launch, host: AgentHost): void {
        if (!launch.settings['claude.ideTools.enabled']) {
            return;
        }
        const url = launch.gateway.route('mcp', async (request, response, signal) => {
            const server = this.createServer({ cwd: launch.cwd, roots: host.roots, ide: host.ide, host, signal }, request.body?.params?.name);
            const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
            signal.addEventListener('abort', () => server.close());
            await server.connect(transport);
            await transport.handleRequest(request, response, request.body);
        });
        launch.tools[SERVER_NAME] = { url, headers: launch.gateway.headers };
    }

    /** For a call, only the tool that it names is set up. That one may have been switched off since the agent listed it. */
    protected createServer(context: ToolContext, called?: string): McpServer {
        const server = new McpServer({ name: SERVER_NAME, version: '1' }, { jsonSchemaValidator: this.validator });
        const all = this.tools.getContributions();
        const wanted = all.filter(({ name }) => name === called);
        for (const tool of wanted.length > 0 ? wanted : all.filter(({ group }) => offersGroup(context.host, group))) {
            const config = { description: tool.description, inputSchema: tool.input, _meta: tool.alwaysLoaded ? { 'anthropic/alwaysLoad': true } : undefined };
            server.registerTool(tool.name, config, async input => ({ content: [{ type: 'text', text: boundedText(await this.call(tool, input, context)) }] }));
        }
        return server;
    }

    protected async call(tool: IdeTool, input: Record<string, unknown>, context: ToolContext): Promise<unknown> {
        const { host, signal } = context;
        if (!offersGroup(host, tool.group)) {
            throw new Error(`The user has switched off the ${tool.group} tools for this session.`);
        }
        const effect = await tool.effect(input, context);
        const decision = await host.decide({ tool: tool.name, caller: 'ide', effect, input }, signal);
        if (decision.kind === 'deny') {
            if (decision.interrupt) {
                await host.interrupt();
            }
            throw new Error(decision.message);
        }
        return tool.run(input, context, { ...decision, effect });
    }
}
