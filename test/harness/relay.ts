import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

/** Passes a browser's connections on to a backend, and can cut them all. */
export class Relay {
    private readonly sockets = new Set<Socket>();
    private readonly server = createServer(near => {
        const far = connect(this.target, '127.0.0.1');
        for (const [socket, other] of [[near, far], [far, near]]) {
            this.sockets.add(socket);
            socket.on('error', () => undefined).on('close', () => this.sockets.delete(socket) && other.destroy()).pipe(other);
        }
    });

    private constructor(private readonly target: number) { }

    static async start(url: string) {
        const relay = new Relay(Number(new URL(url).port));
        await once(relay.server.listen(0, '127.0.0.1'), 'listening');
        return relay;
    }

    get url() {
        return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    }

    cut() {
        this.sockets.forEach(socket => socket.destroy());
    }

    stop() {
        this.server.close();
        this.cut();
    }
}
