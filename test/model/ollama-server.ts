import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Duplex } from 'node:stream';
import type { Sandbox } from '../harness/sandbox';

/** The user's Ollama is no child of the IDE, so this one is not either. It is killed when the pipe on descriptor 3 closes. */
const SERVE = '("$0" serve 3<&- & read -r _ <&3; kill -9 $!) &';

/** A real Ollama server on a free port. It has no weights: its models relay to the scripted one. */
export class OllamaServer {
    address = '127.0.0.1:0';
    private end?: () => Promise<unknown>;

    constructor(private readonly executable: string, private readonly sandbox: Sandbox, private readonly modelUrl: string) { }

    /** A second start takes the same port. */
    async start() {
        const { HOME, TMPDIR, PATH } = this.sandbox.env;
        // Ollama 0.24 calls ollama.com as it starts. As its proxy, the scripted model hangs up on that.
        const env = { HOME, TMPDIR, PATH, OLLAMA_HOST: this.address, OLLAMA_REMOTES: '127.0.0.1', HTTPS_PROXY: this.modelUrl };
        const child = spawn('/bin/sh', ['-c', SERVE, this.executable], { env, cwd: HOME, stdio: ['ignore', 'ignore', 'pipe', 'pipe'] });
        const [closed, lifeline] = [once(child.stderr, 'close'), child.stdio[3] as Duplex];
        this.end = () => (lifeline.destroy(), closed);
        let log = '';
        this.address = await new Promise((resolve, reject) => child.stderr.on('data', text => {
            const [, address] = /Listening on (\S+) /.exec(log += text) ?? [];
            return address ? resolve(address) : /^Error/m.test(log) && reject(new Error(log));
        }));
        await this.call('version');
        return this;
    }

    async stop() {
        await this.end?.();
    }

    addModel(model: string, capabilities: string[], context_length = 131_072, model_family = 'qwen3') {
        return this.call('create', { model, from: model, remote_host: this.modelUrl, stream: false, info: { capabilities, context_length, model_family } });
    }

    removeModel(model: string) {
        return this.call('delete', { model }, 'DELETE');
    }

    private async call(endpoint: string, body?: object, method = body ? 'POST' : 'GET') {
        const response = await fetch(`http://${this.address}/api/${endpoint}`, { method, body: JSON.stringify(body), headers: { connection: 'close' } });
        const text = await response.text();
        return response.ok ? text : Promise.reject(new Error(text));
    }
}
