/** The only messages between the preload and Electron's main process. */
export const IPC = {
  host: 'footfall:host',
  robot: 'footfall:robot',
  plannerPort: 'footfall:planner-port',
} as const;

/** Asks the planner's process to close its log and exit. Any other message to it is the robot link's. */
export const CLOSE_PLANNER = 'close';
