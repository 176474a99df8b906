export interface WrittenEdit {
    readonly path: string;
    /** Undefined if the edit created the file. */
    readonly before?: Buffer;
    /** Undefined if it deleted the file. */
    readonly after?: Buffer;
    /** The permissions that a deleted file had. */
    readonly mode?: number;
}
