import { nls } from '@theia/core/lib/common/nls';

/** Splits arguments as people type them. Quotes group and are dropped, typographic ones too. A backslash only escapes a double quote, so Windows paths stay whole. */
export function splitArguments(typed: string): string[] {
    const part = new RegExp('["“]((?:\\\\"(?!\\s*$)|[^"”])*)["”]|\'([^\']*)\'|\\\\(")|([^\\s"\'“])', 'y');
    const words: string[] = [];
    let word: string | undefined;
    for (let at = 0; at < typed.length;) {
        part.lastIndex = at;
        const match = part.exec(typed);
        if (match) {
            word = (word ?? '') + (match[1]?.replaceAll('\\"', '"') ?? match[2] ?? match[3] ?? match[4]);
        } else if (/\s/.test(typed[at])) {
            words.push(...word === undefined ? [] : [word]);
            word = undefined;
        } else {
            throw new Error(nls.localize('claude/arguments/quote', 'The extra arguments have a quote that is never closed: {0}', typed.slice(at, at + 30)));
        }
        at += match?.[0].length ?? 1;
    }
    return word === undefined ? words : [...words, word];
}
