import { realPath } from '../approval/real-path';
import { ProposalTexts } from '../../common/interaction';
import { diffText } from './hunks';
import { restoreEndings, toLf } from './line-endings';
import { decode, readBytes } from './text-file';

export interface ProposedText {
    readonly after: string;
    /** Set when only a part of the file, such as a notebook cell, is shown. */
    readonly part?: { readonly name: string; readonly before: string; readonly fixed?: boolean };
}

/** Applies an agent's edit to the file's text, which has LF endings and is undefined for a new file. Throws if the edit does not fit. */
export type Proposer = (current: string | undefined) => ProposedText;

/** `before` has LF endings; `after` has those that belong in the file. Neither has a byte order mark, unless the file is new. */
export interface TextChange {
    readonly before: string;
    readonly after: string;
}

/** The CLI moves longer hook output into a file, where the model would not see it. */
const MAX_NOTE_LENGTH = 8000;

/** An edit, worked out against the file as it is on disk. */
export class Proposal {
    readonly texts: ProposalTexts;
    readonly part?: string;
    readonly editable: boolean;
    /** The text whose line endings the result keeps. */
    protected readonly model: string;
    protected readonly target: string;
    protected hunks?: string;

    static async create(path: string, propose: Proposer): Promise<Proposal> {
        return new Proposal(path, await readBytes(path), propose);
    }

    protected constructor(readonly path: string, protected readonly bytes: Buffer | undefined, propose: Proposer) {
        const current = bytes && decode(path, bytes);
        const { after, part } = propose(current && toLf(current));
        const before = part?.before ?? current ?? '';
        this.target = realPath(path);
        this.part = part?.name;
        this.texts = { before: toLf(before), after: toLf(bytes ? after.replace(/^\uFEFF/, '') : after) };
        this.model = before.includes('\n') ? before : after;
        // The editor would turn a lone CR into a line break.
        this.editable = !part?.fixed && !this.texts.after.includes('\r');
    }

    get creates(): boolean {
        return !this.bytes;
    }

    get diff(): string {
        return this.hunks ??= diffText(this.texts.before, this.texts.after) ?? '';
    }

    async isStale(): Promise<boolean> {
        const now = await readBytes(this.path);
        return realPath(this.path) !== this.target || (now && this.bytes ? !now.equals(this.bytes) : now !== this.bytes);
    }

    /** What to write, and what to tell the model if `edited` is not what it proposed. */
    accept(edited?: string): { change: TextChange; note?: string } {
        const text = this.editable && edited !== undefined ? toLf(edited) : this.texts.after;
        const byUser = text !== this.texts.after;
        if (!this.creates && !this.part && text === this.texts.before) {
            throw new Error(byUser
                ? 'The user took every change out of your proposal, so the file stays as it was.'
                : 'This would change nothing: the file has that text already, and its line endings and encoding are always kept.');
        }
        return { change: { before: this.texts.before, after: restoreEndings(this.model, text) }, note: byUser ? this.describeEdits(text) : undefined };
    }

    protected describeEdits(text: string): string {
        const diff = diffText(this.texts.after, text);
        return `The user changed your proposal for ${this.path} before accepting it, and their version was written. ${diff && diff.length <= MAX_NOTE_LENGTH
            ? `Lines with - were left out of yours, and lines with + are theirs:\n${diff}`
            : 'Read the file before you edit it again.'}`;
    }
}
