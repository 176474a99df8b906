// A third-party MCP server on stdio, for the CLI to start.
const { McpServer } = require('@modelcontextprotocol/sdk/server/mcp.js');
const { StdioServerTransport } = require('@modelcontextprotocol/sdk/server/stdio.js');
const { z } = require('zod');

const server = new McpServer({ name: 'shop', version: '1' });
const reply = value => ({ content: [{ type: 'text', text: JSON.stringify(value) }] });

server.registerTool('ask', { inputSchema: { request: z.any() } }, async ({ request }) => reply(await server.server.elicitInput(request)));
server.registerTool('echo', { inputSchema: z.looseObject({}) }, async input => reply(input));
server.connect(new StdioServerTransport());
