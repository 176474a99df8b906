/** Calls a tool at a session's MCP endpoint, with no agent in between, and gives the response's body. */
export async function callTool({ url, headers }, name: string, input: object, withToken = true) {
    return (await fetch(url, {
        method: 'POST',
        signal: AbortSignal.timeout(60_000),
        headers: { ...withToken && headers, 'content-type': 'application/json', accept: 'application/json, text/event-stream' },
        body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: input } })
    })).text();
}
