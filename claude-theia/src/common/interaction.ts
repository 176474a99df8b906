/** A change to one file that waits for review. Its two texts can be large, so a window fetches them by the approval's id. */
export interface ProposalSummary {
    readonly uri: string;
    /** The part of the file that the texts show, such as a notebook cell. Absent when they show all of it. */
    readonly part?: string;
    readonly editable: boolean;
}

/** Both sides of a diff, with LF line endings and no byte order mark. */
export interface ProposalTexts {
    readonly before: string;
    readonly after: string;
}

export interface Approval {
    readonly kind: 'approval';
    readonly id: string;
    readonly title: string;
    /** What will run, verbatim: a command, a path or a tool's input. */
    readonly detail?: string;
    /** Why this call asks in every mode. */
    readonly warning?: string;
    readonly proposal?: ProposalSummary;
    /** Whether switching to Accept on Edit would cover calls like this one. */
    readonly acceptAll: boolean;
}

/** Something that an agent waits for the user to answer. */
export type Interaction = Approval;

export type Answer =
    /** `text` is the right side of the diff, if the user changed it. */
    | { readonly kind: 'accept'; readonly text?: string; readonly all?: boolean }
    | { readonly kind: 'decline'; readonly reason?: string }
    /** Declines and ends the turn. */
    | { readonly kind: 'cancel' };

/** How an interaction ended. It is withdrawn when the agent stops waiting for it. */
export type Outcome = Answer | { readonly kind: 'expired' } | { readonly kind: 'withdrawn' };
