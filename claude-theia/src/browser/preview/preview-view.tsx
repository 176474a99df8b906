import { MenuPath, URI } from '@theia/core';
import { ContextMenuRenderer, Message } from '@theia/core/lib/browser';
import { ContextKeyService } from '@theia/core/lib/browser/context-key-service';
import { interfaces } from '@theia/core/shared/inversify';
import * as React from '@theia/core/shared/react';
import { FileService } from '@theia/filesystem/lib/browser/file-service';
import { WorkspaceService } from '@theia/workspace/lib/browser';
import { LinkCache } from '../markdown/link-cache';
import { LinkResolver } from '../markdown/link-resolver';
import { ReactPart } from '../session/react-part';
import { addContextMenu } from './context-menu';
import { DocumentLinks } from './document-links';
import { NodeOwners } from './node-owners';
import { PreviewModel } from './preview-model';
import { PreviewPage } from './preview-page';
import { Zoom } from './zoom';

/** A context key for `when` clauses: a Markdown preview has the focus. */
export const PREVIEW_FOCUS_KEY = 'claudePreviewFocus';
export const PREVIEW_MENU: MenuPath = ['claude-preview-context'];

/** A Markdown preview with find and zoom, in a tab or beside a diff. */
export class PreviewView extends ReactPart {
    static readonly owners = new NodeOwners<PreviewView>();

    /** Reads the text again from where it came from. Absent if there is no such place. */
    reload?(): unknown;

    protected readonly zoom: Zoom = new Zoom(this.node, () => this.node.style.setProperty('--claude-zoom', `${this.zoom.percent / 100}`));

    /** Relative links start at `file`. */
    constructor(parent: interfaces.Container, file: URI | undefined, readonly model = new PreviewModel()) {
        const services = parent.createChild();
        super('claude-preview', <PreviewPage model={model} />, services);
        services.bind<LinkCache>(LinkResolver).toConstantValue(new DocumentLinks(parent.get(FileService), parent.get(WorkspaceService), file));
        this.addClass('claude-view');
        this.node.tabIndex = -1;
        PreviewView.owners.add(this.node, this);
        addContextMenu(this.node, PREVIEW_MENU, parent.get(ContextMenuRenderer));
        const context = parent.get<ContextKeyService>(ContextKeyService).createScoped(this.node);
        context.setContext(PREVIEW_FOCUS_KEY, true);
        this.toDispose.push(context);
    }

    find(): void {
        this.model.goTo(this.model.state.index);
        const input = this.node.querySelector<HTMLInputElement>('.claude-find input');
        input?.focus();
        input?.select();
    }

    protected override onActivateRequest(message: Message): void {
        super.onActivateRequest(message);
        if (!this.node.contains(document.activeElement)) {
            (this.node.querySelector<HTMLElement>('.claude-preview-page') ?? this.node).focus();
        }
    }
}
