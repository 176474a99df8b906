import { CommandContribution } from '@theia/core';
import { ContainerModule } from '@theia/core/shared/inversify';
import * as React from '@theia/core/shared/react';
import { AgentSessions, ReviewPresenter, TranscriptRenderer } from 'claude-theia';

const brewRow: TranscriptRenderer = {
    priority: entry => entry.kind === 'tool' && entry.name.endsWith('brewRatio') && entry.state === 'done' ? 2 : 0,
    Row: ({ entry }) => <p>Weigh out {entry.kind === 'tool' && entry.output}.</p>
};

class TabbedReviews extends ReviewPresenter {
    override get inSeparateTab(): boolean {
        return true;
    }
}

export default new ContainerModule((bind, _unbind, _isBound, rebind) => {
    bind(TranscriptRenderer).toConstantValue(brewRow);
    rebind(ReviewPresenter).to(TabbedReviews).inSingletonScope();
    bind<CommandContribution>(CommandContribution).toDynamicValue(({ container }) => ({
        registerCommands: commands => commands.registerCommand({ id: 'roastery.plan', label: 'Plan a Brew' }, {
            execute: () => container.get(AgentSessions).start({ view: 'chat', prompt: 'Plan a brew for two.' })
        })
    }));
});
