import { ContributionProvider } from '@theia/core/lib/common/contribution-provider';
import { inject, injectable, named } from '@theia/core/shared/inversify';
import { UserSettings } from '../../../common/claude-preferences';
import { AgentBackend, AgentProvider } from '../../session/agent-backend';
import { DataFolder } from '../../store/data-folder';
import { acpAgent } from '../acp/custom-preset';
import { AgentPreset } from './agent-driver';
import { DrivenBackend } from './driven-backend';

/** Makes an agent of each preset, and of each entry in `claude.acpAgents`. */
@injectable()
export class DrivenAgents implements AgentProvider {
    @inject(ContributionProvider) @named(AgentPreset) protected readonly presets!: ContributionProvider<AgentPreset>;
    @inject(DataFolder) protected readonly data!: DataFolder;

    backends(settings: UserSettings): AgentBackend[] {
        return [...this.presets.getContributions(), ...settings['claude.acpAgents'].map(acpAgent)].map(preset => new DrivenBackend(preset, this.data));
    }
}
