import { ContainerModule } from '@theia/core/shared/inversify';
import { ApprovalPolicy, defineTool, IdeTool, ToolAction, z } from 'claude-theia';

const brewRatio = defineTool({
    name: 'brewRatio',
    description: 'Give the grams of coffee for an amount of water.',
    input: { millilitres: z.number().positive() },
    effect: () => ({ kind: 'read', paths: [] }),
    run: async ({ millilitres }) => `${millilitres / 16} g`
});

const sealedRecipes: ApprovalPolicy = {
    judge: action => ToolAction.changesFiles(action) && ToolAction.paths(action).some(path => path.endsWith('.recipe'))
        ? { kind: 'deny', reason: 'Recipes are sealed.' }
        : { kind: 'pass' }
};

export default new ContainerModule(bind => {
    bind(IdeTool).toConstantValue(brewRatio);
    bind(ApprovalPolicy).toConstantValue(sealedRecipes);
});
