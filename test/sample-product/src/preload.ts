import { TextReplacementContribution } from '@theia/core/lib/browser/preload/text-replacement-contribution';
import { ContainerModule } from '@theia/core/shared/inversify';

export default new ContainerModule(bind => {
    bind(TextReplacementContribution).toConstantValue({ getReplacement: () => ({ 'Claude': 'Barista', 'Open with Claude': 'Open with Barista' }) });
});
