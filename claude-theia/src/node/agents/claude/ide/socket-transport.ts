import { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { JSONRPCMessage, JSONRPCMessageSchema } from '@modelcontextprotocol/sdk/types.js';
import { WebSocket } from 'ws';
import { wellFormed } from '../../../process/well-formed.js';

/** MCP over an accepted WebSocket, one message a frame. The SDK has only the client's side. */
export class SocketTransport implements Transport {
    onclose?: () => void;
    onerror?: (error: Error) => void;
    onmessage?: (message: JSONRPCMessage) => void;

    constructor(protected readonly socket: WebSocket) { }

    async start(): Promise<void> {
        this.socket.on('close', () => this.onclose?.()).on('error', error => this.onerror?.(error)).on('message', data => {
            try {
                this.onmessage?.(JSONRPCMessageSchema.parse(JSON.parse(String(data))));
            } catch (error) {
                this.onerror?.(error as Error);
            }
        });
    }

    async send(message: JSONRPCMessage): Promise<void> {
        this.socket.send(JSON.stringify(message, wellFormed));
    }

    async close(): Promise<void> {
        this.socket.terminate();
    }
}
