import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { CallToolRequestSchema, CallToolResult, ListToolsRequestSchema, Tool } from '@modelcontextprotocol/sdk/types.js';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import { ContributionProvider } from '@theia/core/lib/common/contribution-provider';
import { inject, injectable, named } from '@theia/core/shared/inversify';
import { z } from 'zod';
import { errorMessage } from '../../common/error-message';
import { lazy } from '../../common/lazy';
import { AgentHost, Launch, LaunchContribution } from '../session/agent-backend';
import { HttpTransport } from './http-transport';
import { IdeTool, jsonSchemaOf, offersGroup, schemaOf, ToolContext } from './ide-tool';

const SERVER_NAME = 'theia';
/** About 10,000 tokens. The CLI would move a much longer result into a file. */
const MAX_RESULT_LENGTH = 40_000;

function textResult(result: unknown, isError?: boolean): CallToolResult {
    const whole = typeof result === 'string' ? result : JSON.stringify(result) ?? 'Done.';
    const text = whole.length > MAX_RESULT_LENGTH ? `${whole.slice(0, MAX_RESULT_LENGTH)}\n[Cut: ${whole.length - MAX_RESULT_LENGTH} more characters. Ask for less.]` : whole;
    return { content: [{ type: 'text', text }], isError };
}

function describeTool(tool: IdeTool): Tool {
    const { name, description, alwaysLoaded } = tool;
    return { name, description, inputSchema: jsonSchemaOf(tool) as Tool['inputSchema'], _meta: alwaysLoaded ? { 'anthropic/alwaysLoad': true } : undefined };
}

/** Serves the IDE tools to each agent over MCP. It keeps no state about a client, so an agent can reconnect at any time. */
@injectable()
export class ToolServer implements LaunchContribution {
    @inject(ContributionProvider) @named(IdeTool) protected readonly tools!: ContributionProvider<IdeTool>;

    /** Each server would otherwise build its own, which is most of its size. */
    protected readonly validator = lazy(() => new AjvJsonSchemaValidator());

    async contribute(launch: Launch, host: AgentHost): Promise<void> {
        if (!launch.settings['claude.ideTools.enabled']) {
            return;
        }
        const server = new Server({ name: SERVER_NAME, version: '1' }, { capabilities: { tools: {} }, jsonSchemaValidator: this.validator() });
        server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: this.tools.getContributions().filter(({ group }) => offersGroup(host, group)).map(describeTool) }));
        server.setRequestHandler(CallToolRequestSchema, ({ params }, { signal }) =>
            this.call(params.name, params.arguments ?? {}, { cwd: launch.cwd, roots: host.roots, ide: host.ide, host, signal })
                .then(result => textResult(result), error => textResult(errorMessage(error), true)));
        const transport = new HttpTransport();
        await server.connect(transport);
        launch.tools[SERVER_NAME] = { url: launch.gateway.mount('mcp', (_, body, __, response) => transport.serve(body, response)), headers: launch.gateway.headers };
    }

    protected async call(name: string, given: unknown, context: ToolContext): Promise<unknown> {
        const tool = this.tools.getContributions().find(other => other.name === name);
        if (!tool) {
            throw new Error(`There is no tool called ${name}.`);
        }
        const { host, signal } = context;
        if (!offersGroup(host, tool.group)) {
            throw new Error(`The user has switched off the ${tool.group} tools for this session.`);
        }
        const { data: input, error } = schemaOf(tool).safeParse(given);
        if (error) {
            throw new Error(`Invalid arguments for ${name}:\n${z.prettifyError(error)}`);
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
