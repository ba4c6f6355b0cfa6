import type { MessageType } from './definitions.ts';

export interface Topic {
  /** The ROS name. DDS puts `rt` before it. */
  name: string;
  type: MessageType;
}

export const SERVICES = ['sport', 'motion_switcher', 'obstacles_avoid'] as const;
export type Service = (typeof SERVICES)[number];

export function requestTopic(service: Service): Topic {
  return { name: `/api/${service}/request`, type: 'unitree_api/msg/Request' };
}

export function responseTopic(service: Service): Topic {
  return { name: `/api/${service}/response`, type: 'unitree_api/msg/Response' };
}

/** What a Go2 tells unasked. */
export const STATE_TOPICS = {
  pose: { name: '/utlidar/robot_pose', type: 'geometry_msgs/msg/PoseStamped' },
  sport: { name: '/lf/sportmodestate', type: 'unitree_go/msg/SportModeState' },
  low: { name: '/lf/lowstate', type: 'unitree_go/msg/LowState' },
  heightMap: { name: '/utlidar/height_map_array', type: 'unitree_go/msg/HeightMap' },
  remote: { name: '/wirelesscontroller', type: 'unitree_go/msg/WirelessController' },
} as const satisfies Record<string, Topic>;

export const ROS2_TOPICS = {
  velocity: { name: '/cmd_vel', type: 'geometry_msgs/msg/Twist' },
  odometry: { name: '/odom', type: 'nav_msgs/msg/Odometry' },
  goal: { name: '/goal_pose', type: 'geometry_msgs/msg/PoseStamped' },
} as const satisfies Record<string, Topic>;

/** Nav2's service that cancels goals. An empty request means all of them. */
export const CANCEL_SERVICE = {
  name: '/navigate_to_pose/_action/cancel_goal',
  type: 'action_msgs/srv/CancelGoal',
};

/** For viewers and loggers. The goal is not on `/goal_pose`, where a navigation stack would set off for it. */
export const PLAN_TOPICS = {
  localGoal: { name: '/footfall/local_goal', type: 'geometry_msgs/msg/PoseStamped' },
  route: { name: '/footfall/route', type: 'nav_msgs/msg/Path' },
} as const satisfies Record<string, Topic>;
