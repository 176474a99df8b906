export interface TaskApi { }
