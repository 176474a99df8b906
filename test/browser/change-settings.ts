import type { Workbench } from '../harness/workbench';

/** Changes the user's settings in a running IDE, and resolves once the window has them. */
export function changeSettings({ page }: Workbench, settings: object) {
    return page.evaluate(`(async service => {
        for (const [name, value] of Object.entries(${JSON.stringify(settings)})) {
            await service.set(name, value);
        }
    })(theia.container.get([...theia.container._bindingDictionary._map.keys()].find(key => key.prototype?.trust && key.prototype.own)))`);
}
