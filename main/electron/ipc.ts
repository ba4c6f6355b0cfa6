/** The only messages between the preload and Electron's main process. */
export const IPC = { host: 'footfall:host', plannerPort: 'footfall:planner-port' } as const;
