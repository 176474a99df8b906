const MASK = '••••';

const SECRET_NAME = '[\\w-]{0,40}(?:token|secret|passw(?:or)?d|api[_-]?key|access[_-]?key|private[_-]?key|credential|authorization|cookie)(?!s)[\\w-]{0,40}';
const SECRET_KEY = new RegExp(`^${SECRET_NAME}$`, 'i');
/** Any value in these may be a secret, whatever its name. */
const SECRET_TABLE = /^(env|headers)$/i;

/** Each keeps its first group. */
const IN_TEXT = [
    /\b((?:Bearer|Basic) +)[\w.~+/=-]{8,}/gi,
    new RegExp(`\\b(${SECRET_NAME}\\\\?["']?(?: *[=:] *| +(?=["']))\\\\?["']?)[^\\s"'&,\\\\]+`, 'gi'),
    new RegExp(`(--${SECRET_NAME} +)\\S+`, 'gi'),
    /\b((?:sk|gh[opsu]|github_pat|xox[abp]|gsk|xai)[-_])[\w-]{12,}/g,
    /(:\/\/)[^\s/@]{1,300}(?=@)/g,
    /(:\/\/[^\s?"']{1,300}\?)[^\s"']+/g
];

export function redactText(text: string): string {
    return IN_TEXT.reduce((result, pattern) => result.replace(pattern, `$1${MASK}`), text);
}

/** A copy of JSON data in which whatever looks like a secret, by its name or its shape, is masked. */
export function redact(value: unknown, secret = false): unknown {
    if (typeof value === 'string') {
        return secret ? MASK : redactText(value);
    }
    if (Array.isArray(value)) {
        return value.map((item, index) => redact(item, secret || /^--/.test(value[index - 1]) && SECRET_KEY.test(value[index - 1])));
    }
    return value && typeof value === 'object'
        ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, redact(item, secret || SECRET_KEY.test(key) || SECRET_TABLE.test(key))]))
        : value;
}
