import { IdeCall } from '../../common/session-protocol';
import { realPath } from '../approval/real-path';
import { withDeadline } from '../process/bounded-wait';

/** An edit is not held up for long by a window on a dead link. That window gets Theia's own conflict dialog when it saves. */
const ANSWER_MS = 2000;

/** What the user has typed into a file and not saved yet. */
export class UnsavedText {
    constructor(protected readonly ide: IdeCall) { }

    /** The editor's whole text, or undefined if it has no unsaved changes. */
    async read(path: string): Promise<string | undefined> {
        const open = await this.editorOf(path);
        return open && this.ide('getText', open);
    }

    async save(path: string): Promise<void> {
        const open = await this.editorOf(path);
        if (open) {
            await this.ide('saveFile', open);
        }
    }

    protected async editorOf(path: string): Promise<string | undefined> {
        const editors = await withDeadline(this.ide('getOpenEditors'), ANSWER_MS, 'The window is slow.').catch(() => []);
        return editors.find(editor => editor.dirty && realPath(editor.path) === realPath(path))?.path;
    }
}
