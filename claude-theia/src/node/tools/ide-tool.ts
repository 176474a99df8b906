import { FileUri } from '@theia/core/lib/common/file-uri';
import { resolve } from 'node:path';
import { z } from 'zod';
import { IdeCall } from '../../common/session-protocol';
import { Effect } from '../approval/tool-action';

export interface ToolContext {
    readonly cwd: string;
    readonly roots: readonly string[];
    readonly ide: IdeCall;
}

export const IdeTool = Symbol('IdeTool');
/** A tool that agents call over MCP. Its schema, validation and approval all follow from this one declaration. */
export interface IdeTool<Input extends z.ZodRawShape = z.ZodRawShape> {
    readonly name: string;
    readonly description: string;
    readonly input: Input;
    /** What a call does, for the approval pipeline. A read inside the workspace never prompts. */
    effect(input: z.infer<z.ZodObject<Input>>, context: ToolContext): Effect;
    /** The result goes to the model, as JSON unless it is a string. So does the message of an error. */
    run(input: z.infer<z.ZodObject<Input>>, context: ToolContext): Promise<unknown>;
}

export function defineTool<Input extends z.ZodRawShape>(tool: IdeTool<Input>): IdeTool<Input> {
    return tool;
}

/** Models give a file as a relative path, an absolute one or a URI. */
export function toPath(file: string, { cwd }: ToolContext): string {
    return file.startsWith('file:') ? FileUri.fsPath(file) : resolve(cwd, file);
}
