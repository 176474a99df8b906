/** Only the system's own shells are left out of what the user sees. */
const WRAPPED = /^\/(?:usr\/|usr\/local\/|opt\/homebrew\/)?bin\/(?:ba|z)?sh -l?c (.+)$/s;
const PIECE = /'([^']*)'|"((?:[^"\\$`]|\\.)*)"|([\w@%+=:,./-]+)/gsy;

/** The script in a command line such as `/bin/bash -lc 'ls'`. Any other command line is given back whole. */
export function shellScript(commandLine: string): string {
    const word = WRAPPED.exec(commandLine)?.[1] ?? '';
    const pieces = [...word.matchAll(PIECE)];
    return word && pieces.map(([piece]) => piece).join('') === word
        ? pieces.map(([, single, double, bare]) => single ?? bare ?? double.replace(/\\([\\"$`])/g, '$1')).join('')
        : commandLine;
}
