import { FileUri } from '@theia/core/lib/common/file-uri';
import { inject, injectable } from '@theia/core/shared/inversify';
import { Entry } from '../../../common/entry.js';
import { SessionInfo, SessionKey } from '../../../common/session-info.js';
import { AgentRegistry } from '../../session/agent-registry.js';
import { SessionObserver } from '../../session/session-observer.js';
import { DrivenBackend } from './driven-backend.js';

/** Saves each row of a driven agent's chat, whoever made it. */
@injectable()
export class TranscriptKeeper implements SessionObserver {
    @inject(AgentRegistry) protected readonly agents!: AgentRegistry;

    entryChanged({ agent, folder }: SessionKey, { conversation }: SessionInfo, entry: Entry): void {
        const backend = this.agents.find(agent);
        // The output of a running command changes many times a second.
        const passing = entry.kind === 'tool' && entry.state === 'running' && entry.output;
        if (conversation && !passing && backend instanceof DrivenBackend) {
            backend.log.append(FileUri.fsPath(folder), conversation, { entry });
        }
    }
}
