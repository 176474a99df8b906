import * as z from 'zod';
import { CONNECTIONS, DEFAULT_PROFILE, Profile, TIERS } from '../../common/profile.js';
import { describeIssues } from '../store/describe-issues.js';
import { parseBaseUrl } from './endpoint.js';

const text = z.string().trim();
const name = text.min(1).max(100);
const word = <T extends string>(values: readonly [T, ...T[]]): z.ZodType<T> => text.toLowerCase().pipe(z.enum(values));
const url = text.refine(value => {
    try {
        return !value || !!parseBaseUrl(value);
    } catch {
        return false;
    }
}, 'Expected an http or https address');

const secret = z.union([z.strictObject({ env: text.min(1) }), z.strictObject({ file: text.min(1) }), z.strictObject({ stored: text.min(1) })],
    'Expected {"env": NAME}, {"file": PATH} or {"stored": ID}');

const model = z.strictObject({ id: text.min(1), alias: word([...TIERS, 'custom']).optional(), available: z.boolean().optional(), explicitCache: z.boolean().optional() });

const schema = z.strictObject({
    id: name.optional(),
    name,
    connection: word(CONNECTIONS).default('claude-managed'),
    baseUrl: url.optional(),
    apiKey: secret.optional(),
    api: word(['chat', 'responses']).optional(),
    issuer: url.optional(),
    models: z.array(model).optional(),
    configDir: text.optional(),
    baseFolder: text.optional(),
    proxy: z.strictObject({ mode: word(['system', 'none', 'custom']), http: url.optional(), https: url.optional(), noProxy: text.optional() }).optional(),
    env: z.record(z.string().regex(/^[^=\s\0]+$/), z.union([z.string(), z.number().transform(String), z.boolean().transform(String), secret])).optional(),
    args: text.optional(),
    maxTurns: z.int().positive().optional(),
    maxBudgetUsd: z.number().positive().optional(),
    fallbackModel: text.optional(),
    addDirs: z.array(text.min(1)).optional(),
    betas: z.array(text.min(1)).optional(),
    strictMcp: z.boolean().optional(),
    mcpServers: z.record(z.string(), z.record(z.string(), z.unknown())).refine(servers => !('theia' in servers), 'The name "theia" is the IDE\'s own').optional()
}).refine(({ connection, apiKey }) => connection !== 'subscription-token' || !apiKey || !('stored' in apiKey),
    { path: ['apiKey'], message: 'Anthropic\'s terms bar storing a subscription token. Name an environment variable or a file' });

export function isDefault(id: string): boolean {
    return id.toLowerCase() === DEFAULT_PROFILE.toLowerCase();
}

/** Throws an error that names each wrong field. */
export function parseProfile(entry: unknown): Profile {
    const { data, error } = schema.safeParse(entry);
    if (error) {
        throw new Error(describeIssues(error));
    }
    return isDefault(data.id ?? data.name) ? { ...data, id: DEFAULT_PROFILE, name: DEFAULT_PROFILE } : { ...data, id: data.id ?? data.name };
}
