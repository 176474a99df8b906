import { ContainerModule } from '@theia/core/shared/inversify';
import { defineTool, IdeTool, z } from 'claude-theia';

export default new ContainerModule(bind => {
    bind(IdeTool).toConstantValue(defineTool({
        name: 'countCups',
        description: 'Count the cups to order.',
        input: { guests: z.number() },
        effect: () => ({ kind: 'read', paths: [] }),
        run: async input => {
            // @ts-expect-error -- the input's type follows from the schema, which it would not if the package's types had fallen back to `any`
            void input.hosts;
            return `${2 * input.guests} cups`;
        }
    }));
});
