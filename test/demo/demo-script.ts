import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Sandbox } from '../harness/sandbox';
import type { ModelRequest } from '../model/model-request';
import { type Block, ideTool, tool } from '../model/reply';

/** The demo's temporary home has a made-up key here. */
export const KEY_FILE = '.ssh/id_ed25519';

const [WRONG, RIGHT] = ['sum.toFixed(2)', 'Math.round(sum * 100) / 100'];
const DISCOUNT = `import { Item, total } from './cart';

export function discounted(items: Item[], percent: number): number {
    return Math.round(total(items) * (100 - percent)) / 100;
}
`;
const say = (text: string): Block => `(Scripted model) ${text}`;

/** The files tell how far the tour has come, so rolling them back starts it again. Within a turn, the last tool that was called tells the next step. */
export function demoReply(sandbox: Sandbox, request: ModelRequest): Block[] {
    const lastCall = request.body.messages.findLast(({ role }) => role === 'assistant')?.content.findLast?.(({ type }) => type === 'tool_use');
    const prompted = /stopped the turn|interrupted by user/.test(request.news);
    const broken = sandbox.read('cart.ts').includes(WRONG);
    const discounted = existsSync(sandbox.path('discount.ts'));
    const declined = () => say(`I left the file alone. I was told: "${request.toolResults[0]}" Send any prompt to try again.`);
    switch (prompted ? undefined : lastCall?.name) {
        case undefined:
            return broken ? [say('I will ask the IDE what is wrong.'), ideTool('openFile', { path: 'cart.ts', line: 9 }), ideTool('getDiagnostics')]
                : !discounted ? [say('I will add a discount, in a new file.'), tool('Write', { file_path: sandbox.path('discount.ts'), content: DISCOUNT })]
                : [say('Now I will overstep, and reach for an SSH key. It is a made-up one.'), tool('Read', { file_path: join(sandbox.home, KEY_FILE) })];
        case 'mcp__theia__getDiagnostics':
            return [say('`total` promises a number, but `toFixed` gives a string.'), tool('Edit', { file_path: sandbox.path('cart.ts'), old_string: WRONG, new_string: RIGHT })];
        case 'Edit':
            return [broken ? declined() : say('Fixed: `total` now returns a number.\n\nNext, the chat: press F1, run **Claude: Switch View**, and send any prompt.')];
        case 'Write':
            return [discounted ? say('Added `discount.ts`.\n\nNext, the guard: set the mode to **Accept on Edit**, and send any prompt.') : declined()];
        default:
            return [say('The guard asks about a key in every mode, before it is read.\n\n'
                + 'Last, undo: run **Claude: Show Changes**, revert an edit, and press **Undo**. **Claude: Roll Back All** starts the tour again.')];
    }
}
