import { nls, URI } from '@theia/core';
import { ApplicationShell } from '@theia/core/lib/browser';
import { inject, injectable } from '@theia/core/shared/inversify';
import { Change } from '../../common/changes-protocol';
import { DiffEditorFactory } from '../review/diff-editor-factory';
import { EditorContextService } from '../window/editor-context-service';
import { ChangeDiffWidget } from './change-diff-widget';
import { ChangesService } from './changes-service';

/** The diff tabs that the Changes view has opened. */
@injectable()
export class ChangeDiffs {
    @inject(ApplicationShell) protected readonly shell!: ApplicationShell;
    @inject(ChangesService) protected readonly service!: ChangesService;
    @inject(DiffEditorFactory) protected readonly editors!: DiffEditorFactory;
    @inject(EditorContextService) protected readonly editorContext!: EditorContextService;

    get all(): ChangeDiffWidget[] {
        return this.shell.widgets.filter(widget => widget instanceof ChangeDiffWidget);
    }

    open(session: string, { diff, uri }: Change): Promise<void> {
        const id = `claude-change:${diff.from}:${diff.to}:${encodeURIComponent(uri)}`;
        return this.service.request(async server => {
            const shown = await server.diff(session, diff, false);
            if (!this.all.some(widget => widget.id === id)) {
                const file = new URI(uri);
                const widget = new ChangeDiffWidget(id, file, this.editors);
                widget.title.label = diff.from === diff.to
                    ? nls.localize('claude/changes/editDiff', '{0} (Claude\'s Edit)', file.path.base)
                    : nls.localize('claude/changes/sessionDiff', '{0} (Whole Session)', file.path.base);
                const sibling = this.all.find(other => this.shell.getAreaFor(other) === 'main');
                await this.shell.addWidget(widget, sibling ? { area: 'main', ref: sibling } : this.editorContext.placement);
                await widget.present(shown, () => this.service.request(async () => widget.present(await server.diff(session, diff, true))));
            }
            await this.shell.activateWidget(id);
        });
    }

    /** Leaves reviews and everyone else's diffs open. Gives the number that it closed. */
    async closeAll(): Promise<number> {
        const { all } = this;
        await this.shell.closeMany(all);
        return all.length;
    }
}
