/** Faults that last until they are switched off. */
export const LASTING_FAULTS = {
  silent: 'state stops coming, while the connection stays open',
  'ignores-move': 'Move is ignored, whatever the state says',
  'no-replies': 'requests are carried out, but not answered',
  'not-implemented': 'every request but Move is answered with code 3203',
  'bad-stamps': 'stamps are half an hour off, and out of order',
  'swapped-axes': 'the odometry gives a heading a quarter turn off',
  remote: 'somebody holds a stick of the hand remote',
  malformed: 'broken messages come between the good ones',
  flood: 'messages come thousands of times a second',
} as const;

/** Faults that happen once. */
export const SUDDEN_FAULTS = {
  drop: 'every connection is cut',
  oversized: 'one message of several megabytes comes',
  'pose-jump': 'the odometry jumps by 2 m',
  reboot: 'the robot restarts: its odometry and its clock begin anew, and its joints lock',
  fall: 'the robot falls on its side',
} as const;

export type LastingFault = keyof typeof LASTING_FAULTS;
export type Fault = LastingFault | keyof typeof SUDDEN_FAULTS;

/** The motion modes, newest first. "early" is firmware before 1.0.24, which does not name its mode. */
export const FIRMWARES = ['mcf', 'normal', 'ai', 'early'] as const;
export type Firmware = (typeof FIRMWARES)[number];
