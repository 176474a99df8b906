import { Event, PreferenceSchemaService, PreferenceScope, PreferenceService } from '@theia/core';
import { PreferenceValidationService } from '@theia/core/lib/browser';
import { inject, injectable } from '@theia/core/shared/inversify';
import { claudePreferenceSchema, UserSettings } from '../../common/claude-preferences';

const TRUSTED_FOLDERS = 'security.workspace.trust.trustedFolders';
const KEYS = [...Object.keys(claudePreferenceSchema.properties), 'security.workspace.trust.enabled', TRUSTED_FOLDERS] as (keyof UserSettings)[];

/** Reads preferences from the user's scope alone. `PreferenceService.get` would let a workspace override them, whatever scope they declare. */
@injectable()
export class UserSettingsService {
    @inject(PreferenceService) protected readonly preferences!: PreferenceService;
    @inject(PreferenceSchemaService) protected readonly schemas!: PreferenceSchemaService;
    @inject(PreferenceValidationService) protected readonly validation!: PreferenceValidationService;

    get<K extends keyof UserSettings>(key: K): UserSettings[K] {
        const { globalValue, defaultValue = '' } = this.preferences.inspect(key) ?? {};
        return (globalValue === undefined ? defaultValue : this.validation.validateBySchema(key, globalValue, this.schemas.getSchemaProperty(key))) as UserSettings[K];
    }

    all(): UserSettings {
        return Object.fromEntries(KEYS.map(key => [key, this.get(key)])) as unknown as UserSettings;
    }

    async set<K extends keyof UserSettings>(key: K, value: UserSettings[K]): Promise<void> {
        await this.preferences.set(key, value, PreferenceScope.User);
    }

    async trust(folderUri: string): Promise<void> {
        await this.set(TRUSTED_FOLDERS, [...new Set([...this.get(TRUSTED_FOLDERS), folderUri])]);
    }

    readonly onDidChange: Event<void> = listener => this.preferences.onPreferencesChanged(changes => KEYS.some(key => key in changes) && listener());
}
