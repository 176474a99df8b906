import type { Sandbox } from '../harness/sandbox';
import { BareProcess } from './bare-process';
import type { BareAgent } from './fixture';

/** What the fixtures of all agents that speak the Agent Client Protocol have in common. */

export const PLATFORM = `${process.platform}-${process.arch}`;

export const modelError = (message: string) => ({ status: 400, headers: { 'content-type': 'application/json' }, body: { error: { message, type: 'invalid_request_error' } } });

export async function bareAcp(sandbox: Sandbox, executable: string, args: string[], env: object = {}): Promise<BareAgent> {
    const agent = new BareProcess(sandbox, executable, args, env);
    let count = 0;
    const request = (method: string, params: object) => ({ jsonrpc: '2.0', id: ++count, method, params });
    const isAnswer = ({ id, method }) => id === count && !method;
    await agent.ask(request('initialize', { protocolVersion: 1, clientCapabilities: {} }), isAnswer);
    const { sessionId } = (await agent.ask(request('session/new', { cwd: sandbox.project, mcpServers: [] }), isAnswer)).result;
    return {
        turn: text => agent.timeTurn(request('session/prompt', { sessionId, prompt: [{ type: 'text', text }] }),
            ({ params }) => params?.update?.sessionUpdate === 'agent_message_chunk', isAnswer),
        stop: () => agent.stop()
    };
}
