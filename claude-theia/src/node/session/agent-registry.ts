import { ContributionProvider } from '@theia/core/lib/common/contribution-provider';
import { nls } from '@theia/core/lib/common/nls';
import { inject, injectable, named } from '@theia/core/shared/inversify';
import { AgentDescription } from '../../common/agent';
import { WindowRegistry } from '../window/window-registry';
import { AgentBackend, AgentProvider } from './agent-backend';

/** Every agent that this backend can run. */
@injectable()
export class AgentRegistry {
    @inject(WindowRegistry) protected readonly windows!: WindowRegistry;
    @inject(ContributionProvider) @named(AgentBackend) protected readonly backends!: ContributionProvider<AgentBackend>;
    @inject(ContributionProvider) @named(AgentProvider) protected readonly providers!: ContributionProvider<AgentProvider>;

    get enabled(): AgentDescription[] {
        return this.all.map(({ description }) => description).filter(({ id }) => this.windows.settings[`claude.agents.${id}.enabled`] !== false);
    }

    find(agent: string): AgentBackend | undefined {
        return this.all.find(({ description }) => description.id.toLowerCase() === agent.toLowerCase());
    }

    get(agent: string): AgentBackend {
        const backend = this.find(agent);
        if (!backend) {
            throw new Error(nls.localize('claude/launch/unknownAgent', 'There is no agent called "{0}". These exist: {1}.', agent, this.enabled.map(({ id }) => id).join(', ')));
        }
        return backend;
    }

    protected get all(): AgentBackend[] {
        const all = [...this.backends.getContributions(), ...this.providers.getContributions().flatMap(provider => provider.backends(this.windows.settings))];
        return all.filter((backend, index) => all.findIndex(({ description }) => description.id === backend.description.id) === index);
    }
}
