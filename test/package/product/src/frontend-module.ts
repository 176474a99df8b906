import { CommandContribution } from '@theia/core';
import { ContainerModule } from '@theia/core/shared/inversify';
import { AgentSessions } from 'claude-theia';

export default new ContainerModule(bind => {
    bind<CommandContribution>(CommandContribution).toDynamicValue(({ container }) => ({
        registerCommands: commands => commands.registerCommand({ id: 'product.plan', label: 'Plan the Order' }, {
            execute: () => container.get(AgentSessions).start({ view: 'chat', prompt: 'How many cups?' })
        })
    }));
});
