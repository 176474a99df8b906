export interface RefactorApi { }
