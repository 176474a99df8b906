import { SessionEvent } from '../../common/session-model';
import { UnsavedText } from '../review/unsaved-text';
import { WrittenEdit } from '../review/written-edit';
import { PolicyContext } from './approval-policy';
import { PendingInteractions } from './pending-interactions';

export interface ApprovalContext extends PolicyContext {
    readonly interactions: PendingInteractions;
    readonly unsaved: UnsavedText;
    emit(event: SessionEvent): void;
    edited(edit: WrittenEdit): Promise<void>;
    /** Switches the session to Accept on Edit. */
    acceptEdits(): Promise<void>;
}
