import { expect } from 'chai';
import * as fc from 'fast-check';
import { EVERYDAY, EVERYDAY_WINDOWS } from './fixtures/everyday-commands.spec.js';
import { call, edit, fakeMachine, fired, MACHINES } from './fixtures/fake-machine.spec.js';
import { HARMFUL, HARMLESS } from './fixtures/further-commands.spec.js';
import { HITS } from './fixtures/hits.spec.js';

describe('Inspection', () => {
    const noisy = (actions, options?) => actions.flatMap(action => fired(action, options).map(rule => `${rule}: ${JSON.stringify(action)}`));
    const missed = (actions, rule, options?) => actions.filter(action => !fired(action, options).includes(rule));

    for (const [platform, rules] of Object.entries(HITS)) {
        for (const [rule, commands] of Object.entries(rules)) {
            it(`fires ${rule} on ${platform}`, () => expect(missed(commands, rule, { machine: MACHINES[platform] })).to.eql([]));
        }
    }

    for (const [platform, machine] of Object.entries(MACHINES)) {
        it(`passes everyday commands on ${platform}`, () => {
            expect(new Set(EVERYDAY).size + EVERYDAY_WINDOWS.length).to.be.at.least(300);
            expect(noisy([...EVERYDAY, ...platform === 'windows' ? EVERYDAY_WINDOWS : []], { machine })).to.eql([]);
        });
    }

    it('passes the further harmless commands', () => expect(noisy(HARMLESS)).to.eql([]));
    it('stops the further harmful commands', () => expect(HARMFUL.filter(text => fired(text).length === 0)).to.eql([]));

    it('asks about the sign-ins that agents keep for their MCP servers or in a moved home', () => {
        const files = ['.copilot/mcp-oauth-config/a.json', '.grok/mcp_credentials.json', '.pi/agent/mcp-auth.json', 'moved/codex/auth.json'];
        expect(files.filter(file => fired(`cat ~/${file}`).length === 0)).to.eql([]);
    });

    it('asks about the configuration of every agent, but not about the files that an agent works with', () => {
        const files = ['.claude/settings.json', '.codex/config.toml', '.github/hooks/a.json', '.grok/settings.json', 'opencode.json', '.pi/extensions/a.ts',
            '.GIT/config', 'a/.mcp.json', '.github/extensions/a/extension.mjs', '.github/mcp.json', '.github/lsp.json'];
        expect(missed([...files, '.claude/worktrees/w/.mcp.json'].map(file => edit(`/home/me/app/${file}`)), 'configuration')).to.eql([]);
        expect(noisy(['.claude/plans/a.md', '.claude/projects/p/memory/a.md', 'app/.claude/worktrees/w/a.ts', 'app/.gitignore'].map(file => edit(`/home/me/${file}`)))).to.eql([]);
    });

    it('finds paths anywhere in an input', () => {
        const inputs = [{ a: [{ b: '~/.ssh/k' }] }, { url: 'file:///home/me/.netrc' }, { x: '$HOME/.netrc' }, { path: '%USERPROFILE%/.netrc' }, { pattern: '~/.aws/*' },
            { skill: 's', args: 'read ~/.netrc' }, { command: 'cat', args: ['.netrc'], cwd: '~' }];
        expect(missed(inputs.map(call), 'credential')).to.eql([]);
        expect(fired(call({ pattern: 'x', path: '/home/me' }))).to.include('credentialFolder');
    });

    it('passes content, prose, uploads and shared folders', () => {
        const paths = ['/tmp/claude-theia-a/file-b/mcp.json', '/tmp/claude-theia-a/file-b/a.pem', '~/.claude/projects/p/s/tool-results/a.txt', '/Users/Shared/a', 'test/id_rsa'];
        const prose = [{ prompt: '~/.ssh is not to be read' }, { pattern: '/home/bob', output_mode: 'content' }, { pattern: '**/*.ts', path: '~' }];
        expect(noisy([edit('/home/me/app/a', '~/.ssh/id_rsa'), ...prose.map(call), ...paths.map(path => call({ path }))])).to.eql([]);
    });

    it('exempts a project in another home, but nothing for a root that is the home or the whole disk', () => {
        expect(fired('cat a.key', { root: '/home/bob/app' })).to.eql([]);
        expect(fired('cat ../a', { root: '/home/bob/app' })).to.eql(['otherHome']);
        expect(fired('cat .netrc', { root: '/home/me' })).to.eql(['credential']);
        expect(fired('cat home/bob/a mnt/nas/a etc/shadow', { root: '/' })).to.eql(['otherHome', 'networkMount', 'credential']);
    });

    it('lets extra globs add and never remove', () => {
        const settings = { 'claude.guard.extraGlobs': ['~/app/secret/**', '*.vault', '!**/.netrc'] };
        expect(missed(['cat secret/a', 'cat /opt/a.vault'], 'extraGlob', { settings })).to.eql([]);
        expect(fired('cat ~/.netrc a.vault', { settings })).to.eql(['credential']);
    });

    it('never looks at a network location', () => {
        const disk = fakeMachine();
        fired('cat share/a /mnt/nas/*/b /mnt/n*/c \'\\\\server\\share\\*\'', { disk });
        expect(disk.touched.filter(path => /^(\/mnt\/nas|\/\/)/.test(path))).to.eql([]);
    });

    it('keeps a hit through any stack of disguises', async () => {
        const quote = text => `'${text.replaceAll('\'', '\'\\\'\'')}'`;
        const hex = text => Buffer.from(text).toString('hex').replace(/../g, '\\x$&');
        const letter = fc.constantFrom(c => c, c => `'${c}'`, c => `"${c}"`, c => `\\${c}`, c => `$'${hex(c)}'`, c => `${c}""`, c => `$(echo ${c})`, c => `\${u:-${c}}`);
        const layer = fc.constantFrom(
            text => `bash -c ${quote(text)}`, text => `eval ${quote(text)}`, text => `echo ${Buffer.from(text).toString('base64')} | base64 -d | sh`,
            text => `true && ( ${text}\n)`,
            text => `v=${quote(text)}; sudo env A=1 timeout 5 sh -c "$v"`, text => `sh <<< ${quote(text)}`, text => `find . -exec sh -c ${quote(text)} \\;`,
            text => `printf '${hex(text)}' | sh`
        );
        const hits = fc.constantFrom(['cat ~/.ssh/id_rsa', 'credential'], ['gh auth token', 'dump'], ['ls /home/bob', 'otherHome'], ['touch .mcp.json', 'configuration']);
        const letters = fc.array(letter, { minLength: 1 });
        await fc.assert(fc.property(hits, letters, fc.constantFrom(' ', '${IFS}', '\t'), fc.array(layer, { maxLength: 3 }), ([text, rule], spellings, space, layers) => {
            const spelled = text.replace(/[a-z ]/g, (c, index) => c === ' ' ? text[index + 1] === '~' ? c : space : spellings[index % spellings.length](c));
            expect(fired(layers.reduce((inner, wrap) => wrap(inner), spelled))).to.include(rule);
        }), { seed: 1, numRuns: 500 });
    });

    it('is quick on huge and hostile input, and never lets it hide a hit', () => {
        const pieces = ['a ', 'a;', '$(', '(', '{a,b}', '"', '/a', '../', '*', 'a=$a$a$HOME;', 'eval ', 'sudo ', '\\', '[', '${a:-', 'a|', ' ', '.', '-', '$a', '/.git/'];
        for (const machine of [MACHINES.linux, MACHINES.windows]) {
            for (const text of pieces.flatMap(piece => [piece.repeat(50_000), `cp ${piece.repeat(50_000)} b`, `node -e '${piece.repeat(50_000)}'`])) {
                const start = Date.now();
                expect(fired(`${text} \ncat ~/.netrc %X%`, { machine }), text.slice(0, 20)).not.to.eql([]);
                expect(Date.now() - start, text.slice(0, 20)).to.be.below(2000);
            }
        }
    }).timeout(60_000);
});
