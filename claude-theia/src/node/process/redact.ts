export const MASK = '••••';

/** "Tokens" are what a model counts. */
const SECRET_WORD = '(?:token(?!s)|secret|passw(?:or)?d|api[_-]?key|access[_-]?key|private[_-]?key|credential|authorization|cookie)';
const SECRET_NAME = `[\\w-]{0,40}${SECRET_WORD}[\\w-]{0,40}`;
const SECRET_KEY = new RegExp(SECRET_WORD, 'i');
const SECRET_FLAG = new RegExp(`^--${SECRET_NAME}$`, 'i');
/** Any value in these may be a secret, whatever its name. */
const SECRET_TABLE = /^(env|headers)$/i;

/** Each keeps its first group. */
const IN_TEXT = [
    /\b((?:Bearer|Basic) +)[\w.~+/=-]{8,}/gi,
    /\b(Authorization: *\w+ +)[^\s"']+/gi,
    new RegExp(`\\b(${SECRET_NAME}\\\\?["']?(?: *[=:] *| +(?=["']))\\\\?["']?)(?:(?<=")[^"\\n]+|(?<=')[^'\\n]+|[^\\s"'&,\\\\]+)`, 'gi'),
    new RegExp(`(--${SECRET_NAME} +)\\S+`, 'gi'),
    /\b((?:sk|gh[opsu]|github_pat|xox[abp]|gsk|xai)[-_])[\w-]{12,}/g,
    /\b(eyJ)[\w.-]{20,}/g,
    /(:\/\/)[^\s/"]+(?=@)/g,
    /(:\/\/[^\s?"']{1,300}\?)[^\s"']+/g
];

export function isSecretName(name: string): boolean {
    return SECRET_KEY.test(name);
}

export function redactText(text: string): string {
    return IN_TEXT.reduce((result, pattern) => result.replace(pattern, `$1${MASK}`), text);
}

/** A copy of JSON data in which whatever looks like a secret, by its name or its shape, is masked. */
export function redact(value: unknown, secret = false): unknown {
    if (secret && (typeof value === 'string' || typeof value === 'number')) {
        return MASK;
    }
    if (typeof value === 'string') {
        return redactText(value);
    }
    if (Array.isArray(value)) {
        return value.map((item, index) => redact(item, secret || typeof value[index - 1] === 'string' && SECRET_FLAG.test(value[index - 1])));
    }
    return value && typeof value === 'object'
        ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, redact(item, secret || SECRET_KEY.test(key) || SECRET_TABLE.test(key))]))
        : value;
}
