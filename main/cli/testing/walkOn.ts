import { connectAsOperator } from '#app/link/calls.ts';
import { channelPair } from '#app/link/channelPair.ts';
import { serveLink } from '#robot-link/serveLink.ts';

// A link in a process of its own, whose operator walks the robot at the cap and resumes after every stop.
const [operatorEnd, operatorChannel] = channelPair();
serveLink(operatorChannel, channelPair()[0]);
const operator = connectAsOperator(operatorEnd, {
  status() {},
  telemetry() {
    void operator.arm('teleop');
    void operator.teleop({ forwardMps: 0.6, leftMps: 0, yawRateRadps: 0 });
  },
});
while ((await operator.connect({ url: process.argv[2] })).status !== 'ok');
