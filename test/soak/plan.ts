export const FAULTS = ['reload', 'cut link', 'killed agent', 'killed backend', 'full disk', 'nearly full disk', 'broken model stream', 'broken agent stream'] as const;
export type Fault = typeof FAULTS[number];

/** What the model does in a turn, and how the user answers. */
const DEEDS = ['talk', 'accepted write', 'amended write', 'declined write', 'accepted command', 'declined command'] as const;
export type Deed = typeof DEEDS[number] | 'large edit';

/** These empty a heap. The second half of a run has none, so that it shows a trend. */
const RESTARTS: Fault[] = ['reload', 'killed backend'];
const FAULT_SHARE = 0.35;
/** What the first session, which is a chat, must be doing for a fault to bite. */
const FIRST_DEED: Partial<Record<Fault, Deed>> = {
    'cut link': 'talk', 'broken model stream': 'talk', 'full disk': 'accepted write', 'nearly full disk': 'large edit', 'killed agent': 'accepted write'
};

export interface Turn {
    id: number;
    session: number;
    deed: Deed;
    words: string[];
    /** Its agent or backend was killed under it. */
    cutOff?: boolean;
}

/** One turn in each session at once, and a fault that strikes while they are all under way. */
export interface Round {
    turns: Turn[];
    fault?: Fault;
    /** The session that a fault of one agent strikes. */
    victim: number;
}

/** The same arguments give the same plan. It starts with each fault once. */
export function plan(turns: number, sessions: number, seed: number): Round[] {
    const count = Math.ceil(turns / sessions);
    if (count < FAULTS.length) {
        throw new Error(`${sessions} sessions need at least ${sessions * FAULTS.length} turns, so that each fault has a round.`);
    }
    let state = Math.imul(seed, 0x9e3779b1);
    const random = () => (state = Math.imul(state, 1664525) + 1013904223 >>> 0) / 2 ** 32;
    const below = (limit: number) => Math.floor(random() * limit);
    const pick = <T>(list: readonly T[]) => list[below(list.length)];
    const due = [...FAULTS];
    return Array.from({ length: count }, (_, round) => {
        const fault = due.length > 0 ? due.splice(below(due.length), 1)[0]
            : random() < FAULT_SHARE ? pick(FAULTS.filter(kind => round < count / 2 || !RESTARTS.includes(kind))) : undefined;
        const size = Math.min(sessions, turns - round * sessions);
        return {
            fault,
            victim: round < FAULTS.length ? 0 : below(size),
            turns: Array.from({ length: size }, (__, session) => {
                const id = round * sessions + session;
                const deed = session === 0 && FIRST_DEED[fault] || pick(DEEDS);
                return { id, session, deed, words: Array.from({ length: 4 + below(40) }, (___, at) => `${at ? ' ' : ''}t${id}w${at}${pick(['', 'é', '😀'])}`) };
            })
        };
    });
}
