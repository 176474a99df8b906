/** Something for a model script to wait on, until the test opens it. */
export function gate() {
    let open: () => void;
    const opened = new Promise<void>(resolve => open = resolve);
    return { open, opened };
}

/** A reply that streams `first`, waits for the gate, and then streams `rest`. */
export function heldReply(first: string, rest = '') {
    const { open, opened } = gate();
    async function* pieces() {
        yield first;
        await opened;
        yield rest;
    }
    return { release: open, reply: { pieces: pieces() } };
}
