import { open, rename, rm } from 'node:fs/promises';
import { trackWrite } from './pending-writes';

/** Resolves once a new, owner-only file is whole and would survive the backend's death. It is flushed to the disk without holding the caller up. */
export async function writeOnce(path: string, content: Buffer | string): Promise<void> {
    const file = await open(`${path}.part`, 'w', 0o600);
    try {
        await file.writeFile(content);
        await rename(`${path}.part`, path);
    } catch (error) {
        // Half a file would take up the room that a full disk lacks.
        await rm(`${path}.part`, { force: true });
        throw error;
    } finally {
        trackWrite(file.sync().finally(() => file.close())).catch(error => console.warn(`${path} may not be on the disk.`, error));
    }
}
