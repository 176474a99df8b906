export interface WrittenEdit {
    readonly path: string;
    /** Undefined if the edit created the file. */
    readonly before?: Buffer;
    readonly after: Buffer;
}
