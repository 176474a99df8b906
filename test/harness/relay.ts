import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { setTimeout } from 'node:timers/promises';

/** Holds each chunk back by the same time, so that the link is long but not narrow. */
function pipeLate(from: Socket, to: Socket, delayMs: number) {
    let last: Promise<unknown>;
    const later = (act: () => unknown) => last = Promise.all([last, setTimeout(delayMs)]).then(act);
    from.on('data', chunk => later(() => to.write(chunk))).on('close', () => later(() => to.end()));
}

/** Passes a browser's connections on to a backend, and can cut them all or add to each round trip. */
export class Relay {
    private readonly sockets = new Set<Socket>();
    private readonly server = createServer(near => {
        const far = connect(this.target, '127.0.0.1');
        for (const [socket, other] of [[near, far], [far, near]]) {
            this.sockets.add(socket);
            socket.on('error', () => undefined).on('close', () => this.sockets.delete(socket));
            if (this.roundTripMs) {
                pipeLate(socket.setNoDelay(), other, this.roundTripMs / 2);
            } else {
                socket.on('close', () => other.destroy()).pipe(other);
            }
        }
    });

    private constructor(private readonly target: number, private readonly roundTripMs: number) { }

    static async start(url: string, roundTripMs = 0) {
        const relay = new Relay(Number(new URL(url).port), roundTripMs);
        await once(relay.server.listen(0, '127.0.0.1'), 'listening');
        return relay;
    }

    get port() {
        return (this.server.address() as AddressInfo).port;
    }

    get url() {
        return `http://127.0.0.1:${this.port}`;
    }

    cut() {
        this.sockets.forEach(socket => socket.destroy());
    }

    stop() {
        this.server.close();
        this.cut();
    }
}
