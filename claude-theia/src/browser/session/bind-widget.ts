import { MaybePromise } from '@theia/core';
import { Widget, WidgetFactory } from '@theia/core/lib/browser';
import { interfaces } from '@theia/core/shared/inversify';

/** Binds a widget's factory. A large widget should import its module only in `create`, so that the IDE's start does not pay for it. */
export function bindWidget<Options>(bind: interfaces.Bind, id: string, create: (container: interfaces.Container, options: Options) => MaybePromise<Widget>): void {
    bind(WidgetFactory).toDynamicValue(({ container }) => ({ id, createWidget: (options: Options) => create(container, options) })).inSingletonScope();
}
