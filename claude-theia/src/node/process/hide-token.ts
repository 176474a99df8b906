import { closeSync, openSync, readFileSync, writeSync } from 'node:fs';

const TOKEN = 'THEIA_ELECTRON_TOKEN';

/** Counted from the first field after the program's name in /proc/self/stat. */
const ENVIRONMENT_START_FIELD = 47;

/** Linux shows each of the user's processes the environment that another started with, whatever was removed from it since. */
function blankFirstEnvironment(entry: string): void {
    const offset = readFileSync('/proc/self/environ').indexOf(entry);
    const start = Number(readFileSync('/proc/self/stat', 'utf8').replace(/^.*\) /s, '').split(' ')[ENVIRONMENT_START_FIELD]);
    if (offset >= 0) {
        const [memory, blank] = [openSync('/proc/self/mem', 'r+'), Buffer.alloc(Buffer.byteLength(entry))];
        try {
            writeSync(memory, blank, 0, blank.length, start + offset);
        } finally {
            closeSync(memory);
        }
    }
}

/**
 * Keeps the token of a desktop backend, with which an agent could answer its own approvals, from every process that Theia starts: agents run tasks,
 * read terminals and are started in them by hand. Theia still reads it by name. Call this before any service has copied the environment.
 */
export function hideTheiaToken(): void {
    const value = process.env[TOKEN];
    if (!value) {
        return;
    }
    delete process.env[TOKEN];
    Object.setPrototypeOf(process.env, Object.create(Object.getPrototypeOf(process.env), { [TOKEN]: { value, enumerable: false } }));
    try {
        if (process.platform === 'linux') {
            blankFirstEnvironment(`${TOKEN}=${value}`);
        }
    } catch (error) {
        console.warn('Theia\'s token stays readable in /proc.', error);
    }
}
