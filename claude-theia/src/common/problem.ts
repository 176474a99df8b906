/** Lines and columns count from 1, as users and models see them. */
export interface Place {
    readonly line: number;
    readonly column: number;
}

export interface Problem extends Place {
    readonly path: string;
    readonly severity: 'error' | 'warning';
    readonly message: string;
    readonly source?: string;
    readonly code?: string | number;
}
