/** A test for a whole name among those listed. Each may be a regular expression. */
export function oneOf(names: string): RegExp {
    return new RegExp(`^(?:${names.trim().split(/\s+/).join('|')})$`);
}

/** The position of the first operand. `valued` matches the options that take the next word. */
export function firstOperand(args: readonly string[], valued?: RegExp): number {
    let index = 0;
    while (index < args.length && /^[-+]./.test(args[index])) {
        index += valued?.test(args[index]) ? 2 : 1;
    }
    return index;
}

export function optionValue(args: readonly string[], option: RegExp): string | undefined {
    const index = args.findIndex(arg => option.test(arg));
    return index < 0 ? undefined : args[index + 1];
}

export function operandsOf(args: readonly string[]): string[] {
    return args.filter(arg => !arg.startsWith('-'));
}
