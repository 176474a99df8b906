import type { ModelRequest } from '../model/model-request';
import { type Block, ideTool, tool } from '../model/reply';
import type { Sandbox } from '../harness/sandbox';

const [WRONG, RIGHT] = ['sum.toFixed(2)', 'Math.round(sum * 100) / 100'];
const say = (text: string): Block => `(Scripted model) ${text}`;

/** Picks the next step from the last tool that the model called. */
export function demoReply(sandbox: Sandbox, request: ModelRequest): Block[] {
    const lastCall = request.body.messages.findLast(({ role }) => role === 'assistant')?.content.findLast?.(({ type }) => type === 'tool_use');
    const prompted = request.blocks.at(-1).type !== 'tool_result' && /stopped the turn|interrupted by user/.test(request.news);
    const broken = sandbox.read('cart.ts').includes(WRONG);
    switch (prompted ? undefined : lastCall?.name) {
        case undefined:
            return [say('I will ask the IDE what is wrong.'), ideTool('openFile', { path: 'cart.ts', line: 9 }), ideTool('getDiagnostics')];
        case 'mcp__theia__getDiagnostics':
            return broken
                ? [say('`total` promises a number, but `toFixed` gives a string.'), tool('Edit', { file_path: sandbox.path('cart.ts'), old_string: WRONG, new_string: RIGHT })]
                : [say('The error that I know how to fix is gone. Undo the change in cart.ts to go round again.')];
        default:
            return [say(broken ? `I left the file alone. I was told: ${request.toolResults[0]}` : 'Fixed: `total` now returns a number, rounded to cents.')];
    }
}
