import { FileUri } from '@theia/core/lib/common/file-uri';
import { injectable } from '@theia/core/shared/inversify';
import { UserSettings } from '../../common/claude-preferences';
import { SessionClient, WindowDescription } from '../../common/session-protocol';
import { isInside } from '../approval/real-path';
import { DebugLog } from '../process/debug-log';

/** The windows that are connected, and the user's settings as a window last reported them. */
@injectable()
export class WindowRegistry {
    protected readonly roots = new Map<SessionClient, readonly string[]>();
    protected lastSettings?: UserSettings;

    get settings(): UserSettings {
        if (!this.lastSettings) {
            throw new Error('No window has reported the user\'s settings yet.');
        }
        return this.lastSettings;
    }

    describe(window: SessionClient, { roots, settings }: WindowDescription): void {
        this.roots.set(window, roots.filter(root => root.startsWith('file:')).map(root => FileUri.fsPath(root)));
        this.lastSettings = settings;
    }

    debugLog(name: string): DebugLog {
        return new DebugLog(name, () => this.settings['claude.debug'], line => this.roots.forEach((_, window) => window.notifyLog(line)));
    }

    warn(message: string): void {
        console.warn(message);
        this.roots.forEach((_, window) => window.notifyWarning(message));
    }

    remove(window: SessionClient): void {
        this.roots.delete(window);
    }

    /** The roots of the window's workspace, if the folder is in it. */
    rootsAround(window: SessionClient, folder: string): readonly string[] | undefined {
        const roots = this.roots.get(window);
        return roots?.some(root => isInside(root, folder)) ? roots : undefined;
    }

    /** `preferred` while it is connected, else any window whose workspace holds the folder. */
    pick(folder: string, preferred?: SessionClient): SessionClient | undefined {
        return preferred && this.roots.has(preferred) ? preferred : [...this.roots.keys()].find(window => this.rootsAround(window, folder));
    }
}
