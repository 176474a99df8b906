export const CLAUDE_AGENT = 'claude';

/** What a window knows of an agent. */
export interface AgentDescription {
    readonly id: string;
    readonly label: string;
    /** The first is the one that it opens in when it lacks the one asked for. */
    readonly views: readonly ('terminal' | 'chat')[];
    /** Whether profiles and extra arguments apply to it. */
    readonly profiles?: boolean;
    readonly forks?: boolean;
    /** Whether anything can reach it before its turn ends. */
    readonly midTurn?: boolean;
    /** What the guard does not see of its calls, for the user to read. Absent if it sees them all. */
    readonly blindSpots?: string;
}
