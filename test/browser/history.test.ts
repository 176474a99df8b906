import { expect, test } from '../harness/fixtures';
import { gate } from '../harness/gate';
import { tool } from '../model/reply';

test('a resumed chat looks as it did live, and the CLI goes on from its forks', async ({ ide, page, model, sandbox }) => {
    await page.setViewportSize({ width: 1400, height: 2400 });
    const hook = command => [{ hooks: [{ type: 'command', command }] }];
    sandbox.write({ '.claude/settings.json': { hooks: { PostToolUse: [{ matcher: 'Edit', ...hook('echo lint is unhappy >&2; exit 1')[0] }] } } }, sandbox.home);
    const options = { settings: { 'claude.defaultMode': 'acceptEdits', 'claude.defaultView': 'chat' }, env: { CLAUDE_CODE_ENABLE_TODO_TOOLS: '1' } };
    const session = await ide.chat({ ...options, files: { 'a.txt': 'one\n', '.claude/commands/greet.md': 'Greet $ARGUMENTS' } });
    model.scriptFor('subagent', ['I will look.', tool('Bash', { command: 'echo inside' })]);
    await ide.turn(session, 'Tidy up',
        [{ thinking: 'Hm.' }, 'Starting.', tool('TaskCreate', { subject: 'Read', description: 'x' }), tool('TaskCreate', { subject: 'Change', description: 'y' })],
        [tool('TaskUpdate', { taskId: '1', status: 'completed' }), tool('Bash', { command: 'ls missing' }), tool('Bash', { command: 'echo hello' })],
        ide.edit('a.txt', 'one', 'two'),
        tool('Agent', { description: 'Survey', prompt: 'Look around', run_in_background: false }));
    await session.send('/compact');
    await expect(session.rows('notice', 'Compacted the conversation')).toBeVisible();
    await session.expectState('Ready');
    await ide.turn(session, '/greet the world');

    const { opened } = gate();
    model.script({ pieces: (async function* () { yield 'So far'; await opened; })() });
    await session.send('Talk');
    await expect(session.rows('text', 'So far')).toBeVisible();
    await page.keyboard.press('Escape');
    await session.expectState('Ready');
    model.fallback.turn = { status: 400, error: 'The moon is in the way' };
    await session.send('Fail');
    await expect(session.rows('notice', 'The moon is in the way')).toBeVisible();
    await session.expectState('Ready');
    model.fallback.turn = 'Done.';

    const look = () => session.transcript.locator('[class*=claude-row-]').evaluateAll(rows => rows.map(row => [row.className, row.textContent]));
    const unfold = async () => {
        await session.rows('tool', 'Survey').getByRole('button', { name: 'Agent' }).click();
        await expect(session.rows('tool', 'Survey').locator('.claude-nested')).toContainText(/I will look.*echo inside/);
    };
    await unfold();
    const live = await look();

    // A fork of the running chat finds the prompt by the id that it had live.
    await session.rows('user', '/compact').getByRole('button', { name: 'Fork from Here' }).click();
    await expect(session.rows('user')).toHaveText(['Tidy up']);
    await unfold();
    const { conversation } = await ide.turn(session, 'Another way');
    expect(['Starting.', 'hello', 'Subagent done.', 'A summary.'].map(words => conversation.includes(words))).toEqual([true, true, true, false]);
    await ide.closeTab('(fork)');
    await ide.closeTab('Tidy up');

    await ide.command('Claude: Open Session...');
    await page.getByRole('radio', { name: 'Resume Specific' }).check();
    const rows = page.getByRole('grid', { name: 'Conversations' }).locator('tbody tr');
    await expect(rows).toHaveCount(2);
    await rows.filter({ hasNotText: '(fork)' }).dblclick();
    await unfold();
    await expect.poll(look).toEqual(live);
    await expect(session.root.locator('.claude-todos')).toHaveText('To-do: 1 of 2 doneReadChange');
});
