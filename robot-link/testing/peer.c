/*
 * A stand-in for the robot, on Cyclone's own generated types: it publishes fixed state, prints each request and
 * answers it. The domain is its argument; it ends with its standard input.
 */
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include "dds/dds.h"
#include "go2.h"

#define API(name) unitree_api_msg_dds__##name
#define GO(name) unitree_go_msg_dds__##name
#define SIDE 128

static dds_entity_t participant;

static dds_entity_t topic(const dds_topic_descriptor_t *type, const char *name) {
  return dds_create_topic(participant, type, name, NULL, NULL);
}

static dds_entity_t writer(const dds_topic_descriptor_t *type, const char *name) {
  return dds_create_writer(participant, topic(type, name), NULL, NULL);
}

static dds_entity_t request_reader(const char *name) {
  dds_qos_t *qos = dds_create_qos();
  dds_qset_reliability(qos, DDS_RELIABILITY_RELIABLE, 0);
  dds_qset_history(qos, DDS_HISTORY_KEEP_LAST, 64);
  dds_entity_t reader = dds_create_reader(participant, topic(&API(Request__desc), name), qos, NULL);
  dds_delete_qos(qos);
  return reader;
}

static void answer(dds_entity_t requests, dds_entity_t responses) {
  void *sample = NULL;
  dds_sample_info_t info;
  for (; dds_take(requests, &sample, &info, 1, 1) > 0; sample = NULL) {
    const API(Request_) *request = sample;
    if (info.valid_data) {
      printf("%lld %d %s\n", (long long)request->header.identity.api_id, request->header.policy.noreply,
             request->parameter);
      fflush(stdout);
      API(Response_) response = {.header = {.identity = request->header.identity}, .data = "from C"};
      if (!request->header.policy.noreply) dds_write(responses, &response);
    }
    dds_return_loan(requests, &sample, 1);
  }
}

int main(int argc, char **argv) {
  if (argc != 2 || !getenv("CYCLONEDDS_URI")) return 2;
  participant = dds_create_participant(atoi(argv[1]), NULL, NULL);
  if (participant < 0) return 1;
  dds_entity_t requests = request_reader("rt/api/sport/request");
  dds_entity_t responses = writer(&API(Response__desc), "rt/api/sport/response");
  dds_entity_t poses = writer(&geometry_msgs_msg_dds__PoseStamped__desc, "rt/utlidar/robot_pose");
  dds_entity_t sports = writer(&GO(SportModeState__desc), "rt/lf/sportmodestate");
  dds_entity_t lows = writer(&GO(LowState__desc), "rt/lf/lowstate");
  dds_entity_t maps = writer(&GO(HeightMap__desc), "rt/utlidar/height_map_array");

  /* A yaw of 1 rad. */
  geometry_msgs_msg_dds__PoseStamped_ pose = {
      .header = {.frame_id = "odom"}, .position = {1.5, -2.5, 0.32}, .orientation = {0, 0, 0.4794255, 0.8775826}};
  GO(SportModeState_) sport = {.error_code = 1013, .foot_speed_body = {[11] = 4.5f}, .path_point = {[9] = {.vyaw = 1}}};
  GO(LowState_) low = {.head = {0xfe, 0xef}, .bms_state = {.soc = 87, .current = -2500}, .power_v = 28, .crc = 77};
  for (int motor = 0; motor < 12; motor++) low.motor_state[motor] = (GO(MotorState_)){.q = motor, .temperature = 30 + motor};
  static float cells[SIDE * SIDE] = {[1] = 1e9f, [2 * SIDE + 3] = 0.25f};
  GO(HeightMap_) map = {.frame_id = "odom", .resolution = 0.06f, .width = SIDE, .height = SIDE, .origin = {-2, -6},
                        .data = {._maximum = SIDE * SIDE, ._length = SIDE * SIDE, ._buffer = cells}};

  struct pollfd input = {.fd = 0, .events = POLLIN};
  for (int tick = 0; poll(&input, 1, 50) == 0; tick++) {
    answer(requests, responses);
    dds_write(poses, &pose);
    dds_write(sports, &sport);
    dds_write(lows, &low);
    if (tick % 4 == 0) dds_write(maps, &map);
  }
  return dds_delete(participant) < 0;
}
