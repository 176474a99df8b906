import { interfaces } from '@theia/core/shared/inversify';

/** Binds a class to itself and then to its roles, so that a product which rebinds the class replaces it in all of them. */
export function bindService(bind: interfaces.Bind, type: interfaces.Newable<unknown>, ...roles: symbol[]): void {
    bind(type).toSelf().inSingletonScope();
    roles.forEach(role => bind(role).toService(type));
}
