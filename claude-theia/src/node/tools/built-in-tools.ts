import { MAIL_TOOLS } from '../messaging/mail-tools';
import { PostOffice } from '../messaging/post-office';
import { CODE_TOOLS } from './code-tools';
import { DIFF_TOOLS } from './diff-tools';
import { EDITOR_TOOLS } from './editor-tools';
import { FILE_TOOLS } from './file-tools';
import { IdeTool } from './ide-tool';
import { MARKDOWN_TOOLS } from './markdown-tools';
import { SEARCH_TOOLS } from './search-tools';
import { TaskRunner } from './task-runner';
import { taskTools } from './task-tools';

export function builtInTools(office: PostOffice, runner?: TaskRunner): IdeTool[] {
    return [...EDITOR_TOOLS, ...MARKDOWN_TOOLS, ...DIFF_TOOLS, ...FILE_TOOLS, ...CODE_TOOLS, ...SEARCH_TOOLS, ...taskTools(runner), ...MAIL_TOOLS.map(make => make(office))];
}
