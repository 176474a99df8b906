import { Deferred } from '@theia/core/lib/common/promise-util';

/** Our requests to an agent that have no answer yet. */
export class PendingRequests {
    protected readonly waiting = new Map<string, Deferred<unknown>>();
    protected count = 0;

    /** `send` writes the request under the id that it is given. */
    start(send: (id: string) => void): Promise<unknown> {
        const [id, response] = [`theia-${++this.count}`, new Deferred<unknown>()];
        this.waiting.set(id, response);
        send(id);
        return response.promise;
    }

    settle(id: string, result: unknown, error?: Error): void {
        const response = this.waiting.get(id);
        this.waiting.delete(id);
        return error ? response?.reject(error) : response?.resolve(result);
    }

    dispose(): void {
        [...this.waiting.keys()].forEach(id => this.settle(id, undefined, new Error('The agent has ended.')));
    }
}
