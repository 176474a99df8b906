import type { ModelRequest } from '../model/model-request';
import { ideTool } from '../model/reply';

export const whose = ({ conversation }: ModelRequest) => /You are (\w+)\.(\s|$)/.exec(conversation)?.[1];
export const noticed = ({ news }: ModelRequest) => /ReadAiMessage, id (\w+)/.exec(news)?.[1];
export const mailIn = ({ toolResults }: ModelRequest) => toolResults[0]?.includes('"message":') ? JSON.parse(toolResults[0].split('\n')[0]) : undefined;
export const send = (to: string, body: string, more = {}) => ideTool('SendAiMessage', { to, subject: 'Task', body, ...more });
