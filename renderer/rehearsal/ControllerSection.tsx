import { NativeSelect } from '@mantine/core';
import { FolderOpen } from 'lucide-react';
import type { ReactElement } from 'react';
import { chooseFolder } from '../state/fileActions.ts';
import { fileName } from '../text/paths.ts';
import { IconButton } from '../widgets/IconButton.tsx';
import { Section } from '../widgets/Section.tsx';
import { useRehearsals } from './rehearsal.ts';

const SHIPPED = new Map([
  ['blind', 'Walks by feel, from its joints and its attitude.'],
  ['perceptive', 'Also scans the height of the ground around it.'],
]);

async function chooseControllerFolder(): Promise<void> {
  const controller = await chooseFolder('Choose a folder with policy.onnx and spec.json');
  if (controller !== null) useRehearsals.setState({ controller });
}

export function ControllerSection(): ReactElement {
  const controller = useRehearsals((rehearsals) => rehearsals.controller);
  const choices = [...new Set([...SHIPPED.keys(), controller])];
  return (
    <Section
      title="Controller"
      aside={
        <IconButton
          label="Use a controller’s folder"
          icon={FolderOpen}
          onClick={() => void chooseControllerFolder()}
        />
      }
    >
      <NativeSelect
        aria-label="Walking controller"
        data={choices.map((value) => ({ value, label: SHIPPED.has(value) ? value : `${fileName(value)}/` }))}
        value={controller}
        onChange={({ currentTarget }) => useRehearsals.setState({ controller: currentTarget.value })}
      />
      <p className="note">{SHIPPED.get(controller) ?? controller}</p>
    </Section>
  );
}
