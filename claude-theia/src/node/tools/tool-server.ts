import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { ContributionProvider } from '@theia/core/lib/common/contribution-provider';
import { inject, injectable, named } from '@theia/core/shared/inversify';
import { AgentHost, Launch, LaunchContribution } from '../session/agent-backend';
import { IdeTool, ToolContext } from './ide-tool';

const SERVER_NAME = 'theia';

/** Serves the IDE tools to each agent over MCP. It keeps no state between requests, so an agent can reconnect at any time. */
@injectable()
export class ToolServer implements LaunchContribution {
    @inject(ContributionProvider) @named(IdeTool) protected readonly tools!: ContributionProvider<IdeTool>;

    contribute(launch: Launch, host: AgentHost): void {
        if (!launch.settings['claude.ideTools.enabled']) {
            return;
        }
        const url = launch.gateway.route('mcp', async (request, response, signal) => {
            const server = this.createServer(launch.cwd, host, signal);
            const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
            signal.addEventListener('abort', () => server.close());
            await server.connect(transport);
            await transport.handleRequest(request, response, request.body);
        });
        launch.tools[SERVER_NAME] = { url, headers: launch.gateway.headers };
    }

    protected createServer(cwd: string, host: AgentHost, signal: AbortSignal): McpServer {
        const server = new McpServer({ name: SERVER_NAME, version: '1' });
        for (const tool of this.tools.getContributions()) {
            // Without the mark, Claude sees only a tool's name until it searches for it.
            const config = { description: tool.description, inputSchema: tool.input, _meta: { 'anthropic/alwaysLoad': true } };
            server.registerTool(tool.name, config, async input => {
                const result = await this.call(tool, input, { cwd, roots: host.roots, ide: host.ide }, host, signal);
                return { content: [{ type: 'text', text: typeof result === 'string' ? result : JSON.stringify(result) }] };
            });
        }
        return server;
    }

    protected async call(tool: IdeTool, input: Record<string, unknown>, context: ToolContext, host: AgentHost, signal: AbortSignal): Promise<unknown> {
        const decision = await host.decide({ tool: tool.name, caller: 'ide', effect: tool.effect(input, context), input }, signal);
        if (decision.kind === 'deny') {
            if (decision.interrupt) {
                await host.interrupt();
            }
            throw new Error(decision.message);
        }
        return tool.run(input, context);
    }
}
