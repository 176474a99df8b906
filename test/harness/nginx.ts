import { expect } from '@playwright/test';
import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { REPOSITORY } from './sandbox';

/** Where `.ci/run` installs nginx and OpenSSL. */
const PROGRAMS = join(REPOSITORY, '.cache/conda-hosting');

export const NGINX = join(PROGRAMS, 'sbin/nginx');
export const CREDENTIALS = { username: 'ada', password: 'open sesame' };

async function freePort() {
    const server = createServer().listen(0, '127.0.0.1');
    await once(server, 'listening');
    const { port } = server.address() as AddressInfo;
    await once(server.close(), 'close');
    return port;
}

/** Runs deploy/nginx.conf, with only its two addresses and its folder changed. */
export class Nginx {
    private constructor(private readonly process: ChildProcess, readonly url: string) { }

    static async start(folder: string, backendUrl: string) {
        mkdirSync(folder);
        const openssl = (...args: string[]) => execFileSync(join(PROGRAMS, 'bin/openssl'), args, { cwd: folder, encoding: 'utf8', stdio: 'pipe' });
        openssl('req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-subj', '/CN=127.0.0.1', '-keyout', 'key.pem', '-out', 'certificate.pem');
        writeFileSync(join(folder, 'users'), `${CREDENTIALS.username}:${openssl('passwd', '-apr1', CREDENTIALS.password)}`);
        const address = `127.0.0.1:${await freePort()}`;
        let site = readFileSync(join(REPOSITORY, 'deploy/nginx.conf'), 'utf8');
        for (const [from, to] of [['listen 443', `listen ${address}`], ['http://127.0.0.1:3000', backendUrl], ['/etc/nginx/ide', folder]]) {
            expect(site).toContain(from);
            site = site.replaceAll(from, to);
        }
        const temporary = ['client_body', 'proxy', 'fastcgi', 'scgi', 'uwsgi'].map(kind => `${kind}_temp_path ${kind};`).join(' ');
        // Under root it looks up a group called nobody, which Debian does not have.
        const user = process.getuid() === 0 ? 'user root;' : '';
        writeFileSync(join(folder, 'nginx.conf'), `${user} daemon off; master_process off; pid pid; events { } http { access_log off; ${temporary}\n${site}}`);
        const child = spawn(NGINX, ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], { env: {}, stdio: ['ignore', 'ignore', 'inherit'] });
        await expect.poll(() => existsSync(join(folder, 'pid')), 'nginx listens').toBe(true);
        return new Nginx(child, `https://${address}`);
    }

    stop() {
        this.process.kill('SIGKILL');
    }
}
