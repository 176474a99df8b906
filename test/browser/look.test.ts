import { expect, test } from '../harness/fixtures';
import { checkLook } from '../harness/look';

test('a terminal session with a review fits and is accessible in each theme', async ({ ide }) => {
    await ide.start({ plugins: true, files: { 'order.ts': 'export const count: number = \'three\';\n' } });
    const session = await ide.newSession();
    await ide.ask(session, 'Fix the type error', ide.edit('order.ts', '\'three\'', '3'));
    await expect(session.proposed).toContainText('= 3');
    await expect(session.button('Accept')).toBeEnabled();
    await checkLook(ide, 'review');
});
