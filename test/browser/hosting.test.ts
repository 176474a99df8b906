import { readdirSync } from 'node:fs';
import { expect, type Ide, test } from '../harness/fixtures';
import { gate, heldReply } from '../harness/gate';
import { descendants, stillAlive } from '../harness/processes';
import { tool } from '../model/reply';

const activity = async ({ backend }: Ide) => (await fetch(`${backend.url}/claude/activity`)).json();
const privateFolders = ({ sandbox }: Ide) => readdirSync(sandbox.temp).filter(name => name.startsWith('claude-theia-'));

test('a host can tell when the agents are at work, and stop the backend cleanly', async ({ ide, model, page, sandbox }) => {
    sandbox.write({ '.claude/settings.json': { permissions: { allow: ['Bash'], ask: ['Bash(touch:*)'] } } }, sandbox.home);
    await ide.start();
    const { session } = ide;
    const idle = { busy: false, lastActivity: expect.any(String), sessions: 0, working: 0, waiting: 0, queuedPrompts: 0, backgroundCommands: 0 };
    expect(await activity(ide)).toEqual(idle);

    for (const view of ['Terminal', 'Chat'] as const) {
        await test.step(`in a ${view} session a subagent in the background is busy, and a server is only counted`, async () => {
            const turns = model.turns.length;
            await ide.newSession(view);
            await ide.turn(session, 'serve', tool('Bash', { command: 'tail -f /dev/null', run_in_background: true }));
            await expect.poll(() => activity(ide)).toMatchObject({ busy: false, backgroundCommands: 1 });
            const { open, opened } = gate();
            model.scriptFor('subagent', () => opened.then(() => 'Found it.'));
            await ide.ask(session, 'delegate', tool('Agent', { description: 'Survey', prompt: 'Look around', run_in_background: true }));
            await expect.poll(() => model.turns.length).toBe(turns + 4);
            // The CLI's terminal goes on reporting that it works.
            await session.expectState(view === 'Chat' ? 'Ready' : 'Working');
            expect(await activity(ide)).toMatchObject({ busy: true, working: 1, backgroundCommands: 1 });
            open();
            await expect.poll(() => activity(ide)).toMatchObject({ busy: false, backgroundCommands: 1 });
            await ide.closeTab(/./);
            await expect.poll(() => activity(ide)).toEqual(idle);
            await expect.poll(() => privateFolders(ide)).toEqual([]);
        });
    }

    await test.step('both views are busy while they work, with or without a window, but not while they wait for their user', async () => {
        const releases = [];
        for (const [view, call] of [['Terminal', ide.write('a.txt', 'a\n')], ['Chat', tool('Bash', { command: 'touch ran' })]] as const) {
            const turns = model.turns.length;
            const { reply, release } = heldReply('Hm');
            const count = releases.push(release);
            await ide.newSession(view);
            await ide.ask(session, `${view.toLowerCase()} words`, [reply, call]);
            await expect.poll(() => model.turns.length).toBe(turns + 1);
            await session.expectState('Working');
            await session.send('second');
            await expect.poll(() => activity(ide)).toEqual({ ...idle, busy: true, sessions: count, working: count, queuedPrompts: count });
        }
        await page.goto('about:blank');
        const left = Date.now();
        expect(Date.parse((await activity(ide)).lastActivity)).toBeGreaterThanOrEqual(left);

        const released = Date.now();
        releases.forEach(release => release());
        await expect.poll(() => activity(ide)).toEqual({ ...idle, sessions: 2, waiting: 2, queuedPrompts: 2 });
        await expect.poll(async () => Date.now() - Date.parse((await activity(ide)).lastActivity), 'the time stands still').toBeGreaterThan(3000);
        expect(Date.parse((await activity(ide)).lastActivity)).toBeGreaterThanOrEqual(released);
    });

    await test.step('SIGTERM ends the agents, approves nothing and exits with 0, and the tabs return', async () => {
        await ide.load(ide.backend.url);
        await expect(session.card('Run a command')).toBeVisible();
        const started = descendants(ide.backend.process.pid).map(({ pid }) => pid);
        const agents = ide.agents.map(({ pid }) => pid);
        expect(agents).toHaveLength(2);

        const asked = Date.now();
        expect(await ide.backend.terminate()).toBe(0);
        expect(Date.now() - asked).toBeLessThan(10_000);
        expect(stillAlive(agents)).toEqual([]);
        expect(privateFolders(ide)).toEqual([]);
        await expect.poll(() => stillAlive(started)).toEqual([]);
        expect(sandbox.list()).toEqual([]);

        await ide.restart();
        await expect(page.locator('.claude-session')).toHaveCount(2);
        await ide.tab('chat words').click();
        expect((await ide.turn(session, 'more')).conversation).toContain('chat words');
        await ide.tab('Scripted session').click();
        await expect.poll(() => session.screen()).toContain('terminal words');
        await session.expectState('Ready');
        expect(sandbox.list()).toEqual([]);
    });
});
