import { MaybePromise } from '@theia/core/lib/common/types';
import { UserSettings } from '../../common/claude-preferences';
import { Mode } from '../../common/session-info';
import { ToolAction, Verdict } from './tool-action';

export interface PolicyContext {
    readonly cwd: string;
    /** The trusted workspace roots, with links resolved. */
    readonly roots: readonly string[];
    readonly mode: Mode;
    readonly settings: UserSettings;
    /** The session may not use files outside the roots. */
    readonly restricted?: boolean;
}

export const ApprovalPolicy = Symbol('ApprovalPolicy');
/** Judges every call before any automatic approval. The strictest verdict wins, so a policy can only tighten. One that throws denies. */
export interface ApprovalPolicy {
    judge(action: ToolAction, context: PolicyContext): MaybePromise<Verdict>;
}
