import { EditorContext } from '../../common/ide-api';

/** Tells a model what the user is looking at. */
export function describeContext({ path, start, end, text, truncated }: EditorContext): string {
    if (!text) {
        return `The user has ${path} open in the IDE, with the cursor on line ${start.line}. It may be unrelated to the prompt.`;
    }
    return `The user has selected lines ${start.line} to ${end.line} of ${path} in the IDE. It may be unrelated to the prompt.\n`
        + `<selection>\n${text}\n</selection>${truncated ? '\nThe selection was cut; read the file for the rest.' : ''}`;
}
