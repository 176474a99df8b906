/** Makes a value when it is first needed, so that the IDE's start does not pay for it. */
export function lazy<T>(make: () => T): () => T {
    let value: T | undefined;
    return () => value ??= make();
}
