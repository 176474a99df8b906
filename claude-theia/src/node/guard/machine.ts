export interface Mount {
    readonly path: string;
    readonly network: boolean;
}

/** What the rules know about the computer. Paths are in the form that `normalize` gives. */
export interface Machine {
    readonly platform: NodeJS.Platform;
    readonly wsl: boolean;
    readonly home: string;
    readonly tmp: string;
    /** Where our own secrets are. */
    readonly dataFolder: string;
    readonly mounts: readonly Mount[];
}

/** All that the guard asks of the file system. Neither method throws. */
export interface Disk {
    /** The target of a link, `true` for any other entry, and `false` if there is none. */
    probe(path: string): string | boolean;
    list(folder: string): readonly string[];
}
