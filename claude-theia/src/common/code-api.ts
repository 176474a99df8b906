export interface CodeApi { }
