import { NativeSelect } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import { Pause, Play } from 'lucide-react';
import type { ReactElement } from 'react';
import { formatDuration } from '#app/format.ts';
import { Chart } from '../charts/Chart.tsx';
import { IconButton } from '../widgets/IconButton.tsx';
import { Section } from '../widgets/Section.tsx';
import { FollowSwitch } from './FollowSwitch.tsx';
import { pause, play, usePlayback } from './playback.ts';
import { Reading } from './Reading.tsx';
import { durationOf, type Recording } from './recording.ts';
import { TimelineKey, TimelinePlot } from './TimelinePlot.tsx';

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16].map((speed) => ({ value: String(speed), label: `${speed}×` }));
/** The space bar presses or types in these. */
const TAGS_THAT_TAKE_SPACE = ['BUTTON', 'INPUT', 'SELECT'];

function Transport({ recording }: { recording: Recording }): ReactElement {
  const isPlaying = usePlayback((playback) => playback.isPlaying);
  const speed = usePlayback((playback) => playback.speed);
  const toggle = isPlaying ? pause : play;
  useHotkeys([['space', toggle]], TAGS_THAT_TAKE_SPACE);
  return (
    <div className="transport">
      <IconButton label={isPlaying ? 'Pause' : 'Play'} icon={isPlaying ? Pause : Play} onClick={toggle} />
      <NativeSelect
        aria-label="Playback speed"
        data={SPEEDS}
        value={String(speed)}
        onChange={({ currentTarget }) => usePlayback.setState({ speed: Number(currentTarget.value) })}
      />
      <FollowSwitch />
      <span role="timer">
        <Reading of={({ elapsedS }) => formatDuration(elapsedS)} />
        <span className="dim"> of {formatDuration(durationOf(recording))}</span>
      </span>
      <TimelineKey recording={recording} />
    </div>
  );
}

export function Timeline(): ReactElement {
  const recording = usePlayback((playback) => playback.recording);
  return (
    <Section title="Timeline" className="timeline" aside={recording && <Transport recording={recording} />}>
      {recording ? (
        <Chart isStale={false} draw={(size) => <TimelinePlot {...size} recording={recording} />} />
      ) : (
        <p className="chart-empty">The robot’s speed and decisions through a run</p>
      )}
    </Section>
  );
}
