const XYZ = { x: 'float64', y: 'float64', z: 'float64' };
const HEADER = 'std_msgs/msg/Header';
const IDENTITY = 'unitree_api/msg/RequestIdentity';
const IMU = 'unitree_go/msg/IMUState';

const SPORT_MODE_STATE = {
  stamp: 'unitree_go/msg/TimeSpec',
  error_code: 'uint32',
  imu_state: IMU,
  mode: 'uint8',
  progress: 'float32',
  gait_type: 'uint8',
  foot_raise_height: 'float32',
  position: 'float32[3]',
  body_height: 'float32',
  velocity: 'float32[3]',
  yaw_speed: 'float32',
  range_obstacle: 'float32[4]',
  foot_force: 'int16[4]',
  foot_position_body: 'float32[12]',
  foot_speed_body: 'float32[12]',
};

/** Each message type's fields, in wire order. */
const DEFINITIONS = {
  'builtin_interfaces/msg/Time': { sec: 'int32', nanosec: 'uint32' },
  [HEADER]: { stamp: 'builtin_interfaces/msg/Time', frame_id: 'string' },
  'geometry_msgs/msg/Point': XYZ,
  'geometry_msgs/msg/Vector3': XYZ,
  'geometry_msgs/msg/Quaternion': { ...XYZ, w: 'float64' },
  'geometry_msgs/msg/Pose': {
    position: 'geometry_msgs/msg/Point',
    orientation: 'geometry_msgs/msg/Quaternion',
  },
  'geometry_msgs/msg/PoseStamped': { header: HEADER, pose: 'geometry_msgs/msg/Pose' },
  'geometry_msgs/msg/PoseWithCovariance': { pose: 'geometry_msgs/msg/Pose', covariance: 'float64[36]' },
  'geometry_msgs/msg/Twist': { linear: 'geometry_msgs/msg/Vector3', angular: 'geometry_msgs/msg/Vector3' },
  'geometry_msgs/msg/TwistWithCovariance': { twist: 'geometry_msgs/msg/Twist', covariance: 'float64[36]' },
  'nav_msgs/msg/Path': { header: HEADER, poses: 'geometry_msgs/msg/PoseStamped[]' },
  'nav_msgs/msg/Odometry': {
    header: HEADER,
    child_frame_id: 'string',
    pose: 'geometry_msgs/msg/PoseWithCovariance',
    twist: 'geometry_msgs/msg/TwistWithCovariance',
  },

  [IDENTITY]: { id: 'int64', api_id: 'int64' },
  'unitree_api/msg/RequestLease': { id: 'int64' },
  'unitree_api/msg/RequestPolicy': { priority: 'int32', noreply: 'bool' },
  'unitree_api/msg/RequestHeader': {
    identity: IDENTITY,
    lease: 'unitree_api/msg/RequestLease',
    policy: 'unitree_api/msg/RequestPolicy',
  },
  'unitree_api/msg/Request': {
    header: 'unitree_api/msg/RequestHeader',
    parameter: 'string',
    binary: 'uint8[]',
  },
  'unitree_api/msg/ResponseStatus': { code: 'int32' },
  'unitree_api/msg/ResponseHeader': { identity: IDENTITY, status: 'unitree_api/msg/ResponseStatus' },
  'unitree_api/msg/Response': { header: 'unitree_api/msg/ResponseHeader', data: 'string', binary: 'int8[]' },

  'unitree_go/msg/TimeSpec': { sec: 'int32', nanosec: 'uint32' },
  [IMU]: {
    quaternion: 'float32[4]',
    gyroscope: 'float32[3]',
    accelerometer: 'float32[3]',
    rpy: 'float32[3]',
    temperature: 'int8',
  },
  'unitree_go/msg/SportModeState': SPORT_MODE_STATE,
  // The SDK's form ends in ten path points of seven floats, which the ROS form lacks. Reading the short one takes both.
  'unitree_go/sdk/SportModeState': { ...SPORT_MODE_STATE, path_point: 'float32[70]' },
  'unitree_go/msg/MotorState': {
    mode: 'uint8',
    q: 'float32',
    dq: 'float32',
    ddq: 'float32',
    tau_est: 'float32',
    q_raw: 'float32',
    dq_raw: 'float32',
    ddq_raw: 'float32',
    temperature: 'int8',
    lost: 'uint32',
    reserve: 'uint32[2]',
  },
  'unitree_go/msg/BmsState': {
    version_high: 'uint8',
    version_low: 'uint8',
    status: 'uint8',
    soc: 'uint8',
    current: 'int32',
    cycle: 'uint16',
    bq_ntc: 'int8[2]',
    mcu_ntc: 'int8[2]',
    cell_vol: 'uint16[15]',
  },
  'unitree_go/msg/LowState': {
    head: 'uint8[2]',
    level_flag: 'uint8',
    frame_reserve: 'uint8',
    sn: 'uint32[2]',
    version: 'uint32[2]',
    bandwidth: 'uint16',
    imu_state: IMU,
    motor_state: 'unitree_go/msg/MotorState[20]',
    bms_state: 'unitree_go/msg/BmsState',
    foot_force: 'int16[4]',
    foot_force_est: 'int16[4]',
    tick: 'uint32',
    wireless_remote: 'uint8[40]',
    bit_flag: 'uint8',
    adc_reel: 'float32',
    temperature_ntc1: 'int8',
    temperature_ntc2: 'int8',
    power_v: 'float32',
    power_a: 'float32',
    fan_frequency: 'uint16[4]',
    reserve: 'uint32',
    crc: 'uint32',
  },
  'unitree_go/msg/HeightMap': {
    stamp: 'float64',
    frame_id: 'string',
    resolution: 'float32',
    width: 'uint32',
    height: 'uint32',
    origin: 'float32[2]',
    data: 'float32[]',
  },
  'unitree_go/msg/WirelessController': {
    lx: 'float32',
    ly: 'float32',
    rx: 'float32',
    ry: 'float32',
    keys: 'uint16',
  },
};

export type MessageType = keyof typeof DEFINITIONS;

export interface Field {
  name: string;
  /** A primitive, or a `MessageType` where `isComplex`. */
  type: string;
  isComplex: boolean;
  isArray: boolean;
  /** Unset for an array of any length. */
  arrayLength?: number;
}

function parseField([name, declared]: [string, string]): Field {
  const [type, length] = declared.split(/[[\]]/) as [string, string?];
  const arrayLength = length ? Number(length) : undefined;
  return { name, type, isComplex: type in DEFINITIONS, isArray: length !== undefined, arrayLength };
}

export const FIELDS = Object.fromEntries(
  Object.entries(DEFINITIONS).map(([type, fields]) => [type, Object.entries(fields).map(parseField)]),
) as Record<MessageType, Field[]>;
