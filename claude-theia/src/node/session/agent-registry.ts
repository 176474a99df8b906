import { ContributionProvider } from '@theia/core/lib/common/contribution-provider';
import { nls } from '@theia/core/lib/common/nls';
import { inject, injectable, named } from '@theia/core/shared/inversify';
import { AgentDescription } from '../../common/agent';
import { UserSettings } from '../../common/claude-preferences';
import { Locks } from '../../common/locks';
import { AgentEndpoint, checkAgent, checkEndpoint } from '../operator/lock-checks';
import { OperatorPolicy } from '../operator/operator-policy';
import { WindowRegistry } from '../window/window-registry';
import { AgentBackend, AgentProvider } from './agent-backend';

/** Every agent that this backend can run. */
@injectable()
export class AgentRegistry {
    @inject(OperatorPolicy) protected readonly policy!: OperatorPolicy;
    @inject(WindowRegistry) protected readonly windows!: WindowRegistry;
    @inject(ContributionProvider) @named(AgentBackend) protected readonly backends!: ContributionProvider<AgentBackend>;
    @inject(ContributionProvider) @named(AgentProvider) protected readonly providers!: ContributionProvider<AgentProvider>;
    @inject(ContributionProvider) @named(AgentEndpoint) protected readonly endpoints!: ContributionProvider<AgentEndpoint>;

    get enabled(): AgentDescription[] {
        return this.all.map(({ description }) => description)
            .filter(({ id }) => this.windows.settings[`claude.agents.${id}.enabled`] !== false && Locks.allowsAgent(this.policy.locks, id));
    }

    /** Throws unless the locks allow an agent, and the address that its settings give it. */
    checkAllowed(id: string, locks: Locks, settings: UserSettings): void {
        checkAgent(locks, id);
        if (locks.endpoints) {
            this.endpoints.getContributions().filter(({ agent }) => agent === id).forEach(endpoint => checkEndpoint(locks, endpoint.address(settings)));
        }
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
