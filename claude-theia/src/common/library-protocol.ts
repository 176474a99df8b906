export const LIBRARY_SERVICE_PATH = '/services/claude/library';

export interface Favorite {
    readonly id: string;
    readonly text: string;
    /** The URI of the working folder that it belongs to. A global favorite has none. */
    readonly folder?: string;
    /** In the syntax of keymaps.json. */
    readonly shortcut?: string;
}
export namespace Favorite {
    /** Whether some session is offered both. */
    export function meet(a: Favorite, b: Favorite): boolean {
        return !a.folder || !b.folder || a.folder === b.folder;
    }
}

export interface HistoryEntry {
    readonly id: string;
    readonly text: string;
    readonly time: number;
}

/** Changes name their entries by id, so that a window with an old list cannot undo another's work. */
export interface LibraryServer {
    /** Those of every folder and the global ones, each in the user's order. */
    favorites(): Promise<Favorite[]>;
    /** Leaves out a text that the folder has already. Gives the number added. */
    addFavorites(texts: string[], folder?: string): Promise<number>;
    editFavorite(id: string, text: string): Promise<void>;
    assignShortcut(id: string, shortcut?: string): Promise<void>;
    makeGlobal(ids: string[]): Promise<void>;
    swapFavorites(id: string, otherId: string): Promise<void>;
    deleteFavorites(ids: string[]): Promise<void>;

    /** The newest comes first. */
    history(folder: string): Promise<HistoryEntry[]>;
    deleteHistory(folder: string, ids: string[]): Promise<void>;
    /** Applies the time to live to every folder, also those that are no longer opened. */
    expireHistory(): Promise<void>;
}

export interface LibraryClient {
    notifyFavoritesChanged(): void;
    notifyHistoryChanged(folder: string): void;
}
