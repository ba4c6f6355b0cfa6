import type { RunEvent } from '#app/mission/runLog.ts';
import { useEvents, type LiveEvent } from './live.ts';

const MOST_EVENTS = 200;
/** The link and the planner may both tell of one stop, this far apart. */
const ECHO_MS = 10_000;
const ALARM = { pitchesHz: [880, 660, 880, 660], noteS: 0.18, gain: 0.15 };

let audio: AudioContext | undefined;

function soundAlarm(): void {
  audio ??= new AudioContext();
  const { currentTime, destination } = audio;
  const tone = new OscillatorNode(audio, { type: 'square' });
  ALARM.pitchesHz.forEach((pitchHz, note) =>
    tone.frequency.setValueAtTime(pitchHz, currentTime + note * ALARM.noteS),
  );
  tone.connect(new GainNode(audio, { gain: ALARM.gain })).connect(destination);
  tone.start();
  tone.stop(currentTime + ALARM.pitchesHz.length * ALARM.noteS);
}

export function noteEvent(severity: RunEvent['severity'], message: string): void {
  const { events, alarm } = useEvents.getState();
  const isEcho = (told: LiveEvent): boolean =>
    told.message === message && Date.now() - told.at.getTime() < ECHO_MS;
  if (message === alarm && events.some(isEcho)) return;
  useEvents.setState({
    events: [{ id: (events.at(0)?.id ?? 0) + 1, at: new Date(), severity, message }, ...events].slice(
      0,
      MOST_EVENTS,
    ),
    alarm: severity === 'alarm' ? message : alarm,
  });
  if (severity === 'alarm') soundAlarm();
}

export function dismissAlarm(): void {
  useEvents.setState({ alarm: null });
}
