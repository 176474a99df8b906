/** Each letter outside ASCII in both cases, composed and decomposed. Inside braces or brackets, letters stay as they are. */
function anySpelling(glob: string): string {
    return glob.normalize().replace(/\{[^{}]*\}|\[[^[\]]*\]|(\P{ASCII})/gu, (part, letter?: string) => {
        const forms = new Set(letter && [letter, letter.toLowerCase(), letter.toUpperCase()].flatMap(form => [form, form.normalize('NFD')]));
        return forms.size > 1 ? `{${[...forms].join()}}` : part;
    });
}

const literalBrackets = (glob: string): string => glob.replace(/\\?\[/g, '[[]');

/** The globs that ripgrep needs for a model's pattern. Brackets can be a class, or part of a name such as the route `[id].tsx`. */
export function globForms(pattern: string): string[] {
    const glob = pattern.replace(/^(!?)\.\//, '$1/');
    return [...new Set([glob, literalBrackets(glob)])];
}

/** For `--iglob`, which folds ASCII alone. A query without wildcards is any part of a name. */
export function nameGlobs(query: string): string[] {
    const part = /[*?{]|^!/.test(query) ? [] : [literalBrackets(`**/*${query.replace(/^\.\//, '')}*`)];
    return [...globForms(query), ...part].map(anySpelling);
}
