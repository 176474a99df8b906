import { braceExpand, minimatch } from 'minimatch';
import { parse, type ParameterExpansionPart, type SyntaxNode, type Word, type WordPart } from 'unbash';
import { derivedFrom, SCRAMBLED, UNKNOWN, unmarked } from '../marks';
import { homeOf } from '../paths/path-text';
import { ShellState } from './shell-state';

/** Separates the fields of a word, and the items of an array. */
export const FIELD_BREAK = '\0';
const MAX_BRACE_RESULTS = 1000;
/** Trimming tries every cut, so it is done on short values only. */
const MAX_TRIMMED = 256;

/** Expands words as Bash would, as far as their values can be known. */
export class WordExpander {
    constructor(protected readonly shell: ShellState, protected readonly run: (node: SyntaxNode) => string) { }

    fields(word: Word): string[] {
        if (word.parts?.some(({ type }) => type === 'BraceExpansion')) {
            return this.braces(word);
        }
        const fields = this.join(word, true).split(FIELD_BREAK);
        return fields.length > 1 ? fields.filter(Boolean) : fields[0] || /["']/.test(word.text) ? fields : [];
    }

    text(word: Word | undefined): string {
        return word ? this.join(word, false).replaceAll(FIELD_BREAK, ' ') : '';
    }

    parts(parts: readonly WordPart[], split = false): string {
        return parts.map(part => this.shell.findings.budget.read(this.part(part, split))).join('');
    }

    protected join(word: Word, split: boolean): string {
        const text = word.parts ? this.parts(word.parts, split) : this.shell.findings.budget.read(word.value);
        const tilde = /^~([a-z_][\w.-]*)?(?=\/|$)/i.exec(word.text);
        return tilde ? homeOf(tilde[1] ?? '', this.shell.findings.machine) + text.slice(tilde[0].length) : text;
    }

    /** Bash expands braces on the source text, before anything else. A long run of numbers hides no name, so its ends stand for it. */
    protected braces(word: Word): string[] {
        const { budget } = this.shell.findings;
        const source = word.text.replace(/\{(\d+)\.\.(\d{3,})\}/g, '{$1,$2}');
        budget.spend(source.length ** 2 / 100);
        const results = braceExpand(source, { braceExpandMax: MAX_BRACE_RESULTS });
        budget.spend(results.length >= MAX_BRACE_RESULTS ? Infinity : results.length);
        return results.flatMap(text => {
            const command = parse(`: ${budget.read(text)}`).commands[0]?.command;
            return command?.type === 'Command' ? command.args.flatMap(arg => arg.type === 'Word' ? this.join(arg, true).split(FIELD_BREAK) : [arg.text]) : [text];
        });
    }

    protected part(part: WordPart, split: boolean): string {
        const fields = (text: string): string => {
            const separators = this.shell.variables.get('IFS') ?? '';
            return split ? Array.from(text, character => separators.includes(character) ? FIELD_BREAK : character).join('') : text;
        };
        switch (part.type) {
            case 'Literal': case 'SingleQuoted': case 'AnsiCQuoted': case 'Glob':
                return part.value;
            case 'DoubleQuoted': case 'LocaleString':
                return this.parts(part.parts);
            case 'SimpleExpansion':
                return fields(this.lookUp(part.text.slice(1)) ?? UNKNOWN);
            case 'ParameterExpansion':
                return fields(this.parameter(part));
            case 'CommandExpansion':
                return fields(this.shell.isolated(() => this.run(part)).trimEnd());
            case 'ProcessSubstitution': {
                const path = `/dev/fd/${this.shell.files.size + 63}`;
                this.shell.files.set(path, this.shell.isolated(() => this.run(part)));
                return path;
            }
            case 'ArithmeticExpansion': case 'ExtendedGlob': case 'BraceExpansion':
                this.run(part);
                return part.type === 'ArithmeticExpansion' ? UNKNOWN : part.type === 'ExtendedGlob' ? '*' : part.text;
        }
    }

    protected lookUp(name: string): string | undefined {
        return name === 'PWD' ? this.shell.cwd : this.shell.variables.get(name === '*' ? '@' : name);
    }

    protected parameter({ parameter, prefix, index, operation }: ParameterExpansionPart): string {
        const whole = this.lookUp(prefix === '!' ? this.lookUp(parameter) ?? '' : parameter);
        const position = this.text(index);
        const value = /^\d+$/.test(position) ? whole?.split(FIELD_BREAK)[Number(position)] : whole;
        const operands = !operation ? [] : operation.type === 'Replace' ? [operation.pattern, operation.replacement]
            : operation.type === 'Slice' ? [operation.offset, operation.length] : 'operand' in operation ? [operation.operand] : [];
        const [first = '', second = ''] = operands.map(word => this.text(word));
        if (operation?.type === 'Default') {
            if (operation.operator.endsWith('=') && !value) {
                this.shell.variables.set(parameter, first);
            }
            return operation.operator.endsWith('+') ? first : operation.operator.endsWith('?') ? value ?? UNKNOWN : unmarked(value ?? '') ? value! : (value ?? '') + first;
        }
        if (value === undefined || prefix === '#') {
            return UNKNOWN;
        }
        switch (operation?.type) {
            case undefined:
                return value;
            case 'Slice':
                return value.slice(Number(first)).slice(0, second ? Number(second) : undefined);
            case 'CaseModification':
                return operation.operator.startsWith(',') ? value.toLowerCase() : value.toUpperCase();
            case 'Replace':
                this.shell.findings.budget.spend(value.length * second.length / 32);
                return operation.operator === '//' ? value.split(first).join(second) : value.replace(first, () => second);
            case 'Remove':
                return this.trim(value, first, operation.operator);
            default:
                return derivedFrom(value, SCRAMBLED);
        }
    }

    protected trim(value: string, pattern: string, operator: string): string {
        if (value.length > MAX_TRIMMED || pattern.length > MAX_TRIMMED || pattern.split('*').length > 3) {
            return derivedFrom(value, SCRAMBLED);
        }
        this.shell.findings.budget.spend(value.length / 4);
        // Here a star also matches slashes and leading dots, which a file glob treats specially.
        const flat = (text: string): string => text.replaceAll('/', '\x01').replaceAll('.', '\x02');
        const matches = minimatch.filter(flat(pattern), { nobrace: true, noext: true, nonegate: true, nocomment: true });
        const cuts = Array.from({ length: value.length + 1 }, (_, cut) => operator === '#' || operator === '%%' ? cut : value.length - cut);
        const front = operator.startsWith('#');
        const cut = cuts.find(at => matches(flat(front ? value.slice(0, at) : value.slice(at))));
        return cut === undefined ? value : front ? value.slice(cut) : value.slice(0, cut);
    }
}
