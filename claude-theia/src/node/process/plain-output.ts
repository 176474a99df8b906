import { stripVTControlCharacters } from 'node:util';

/** A program's output without its colours, and with only the last state of a line that it has redrawn, such as a progress bar. */
export function plainOutput(output: string): string {
    const text = stripVTControlCharacters(output);
    return text.includes('\r') ? text.split('\n').map(line => line.split('\r').findLast(Boolean) ?? '').join('\n') : text;
}
