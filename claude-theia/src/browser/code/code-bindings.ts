import { FrontendApplicationContribution } from '@theia/core/lib/browser/frontend-application-contribution';
import { interfaces } from '@theia/core/shared/inversify';
import { bindService } from '../../common/bind-service';
import { IdeContribution } from '../window/ide-contribution';
import { CodeNavigator } from './code-navigator';
import { FileChecker } from './file-checker';
import { LanguageServices } from './language-services';
import { LoadedFiles } from './loaded-files';
import { TypeScriptServer } from './typescript-server';

export function bindCode(bind: interfaces.Bind): void {
    [LanguageServices, LoadedFiles, TypeScriptServer].forEach(type => bindService(bind, type));
    bindService(bind, CodeNavigator, IdeContribution);
    bindService(bind, FileChecker, IdeContribution, FrontendApplicationContribution);
}
