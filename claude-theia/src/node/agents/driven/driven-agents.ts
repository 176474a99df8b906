import { ContributionProvider } from '@theia/core/lib/common/contribution-provider';
import { FileUri } from '@theia/core/lib/common/file-uri';
import { inject, injectable, named } from '@theia/core/shared/inversify';
import { CLAUDE_AGENT } from '../../../common/agent';
import { UserSettings } from '../../../common/claude-preferences';
import { Entry } from '../../../common/entry';
import { SessionInfo, SessionKey } from '../../../common/session-info';
import { AgentBackend, AgentProvider } from '../../session/agent-backend';
import { SessionObserver } from '../../session/session-observer';
import { DataFolder } from '../../store/data-folder';
import { acpAgent } from '../acp/custom-preset';
import { AgentPreset } from './agent-driver';
import { DrivenBackend } from './driven-backend';

/** Makes an agent of each preset, and keeps their transcripts. */
@injectable()
export class DrivenAgents implements AgentProvider, SessionObserver {
    @inject(ContributionProvider) @named(AgentPreset) protected readonly presets!: ContributionProvider<AgentPreset>;
    @inject(DataFolder) protected readonly data!: DataFolder;

    protected known = new Map<string, DrivenBackend>();

    backends(settings: UserSettings): AgentBackend[] {
        const presets = [...this.presets.getContributions(), ...settings['claude.acpAgents'].map(acpAgent)];
        // Of two with one id, the first counts.
        this.known = new Map(presets.toReversed().map(preset => [preset.id, new DrivenBackend(preset, this.data)]));
        return [...this.known.values()].reverse();
    }

    entryChanged({ agent, folder }: SessionKey, { conversation }: SessionInfo, entry: Entry): void {
        if (conversation && agent !== CLAUDE_AGENT) {
            this.known.get(agent)?.log.append(FileUri.fsPath(folder), conversation, { entry });
        }
    }
}
