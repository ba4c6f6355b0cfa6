import { Button, Menu, NativeSelect } from '@mantine/core';
import { FolderOpen } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { compare } from '../compare/comparison.ts';
import { showBuildDialog, useBuilding } from '../packs/build.ts';
import { BuildBar, BuildDialog } from '../packs/BuildDialog.tsx';
import { CardDialog, limitFacts } from '../packs/CardDialog.tsx';
import { GravityNote } from '../packs/gravity.tsx';
import { choosePack, packLabel, usePackCard, usePackChoices } from '../packs/packs.ts';
import { useDocument } from '../state/document.ts';
import { chooseFolder } from '../state/fileActions.ts';
import { Facts } from '../widgets/Facts.tsx';
import { IconButton } from '../widgets/IconButton.tsx';
import { Section } from '../widgets/Section.tsx';

async function choosePackFolder(): Promise<void> {
  const folder = await chooseFolder('Choose a pack’s folder');
  if (folder !== null) choosePack(folder);
}

function comparePacks(...packs: string[]): void {
  void compare(
    'Two packs',
    packs.map((pack) => ({ name: packLabel(pack), change: { pack } })),
  );
}

function CompareMenu({ pack, choices }: { pack: string; choices: string[] }): ReactElement {
  return (
    <Menu position="top" transitionProps={{ duration: 0 }}>
      <Menu.Target>
        <Button variant="default">Compare</Button>
      </Menu.Target>
      <Menu.Dropdown>
        {choices
          .filter((other) => other !== pack)
          .map((other) => (
            <Menu.Item key={other} fz="xs" onClick={() => comparePacks(pack, other)}>
              With {packLabel(other)}
            </Menu.Item>
          ))}
      </Menu.Dropdown>
    </Menu>
  );
}

export function PackSection(): ReactElement {
  const pack = useDocument(({ mission }) => mission.pack);
  const choices = usePackChoices();
  const card = usePackCard();
  const hasBuild = useBuilding(({ status, isDialogOpen }) => status !== 'idle' && !isDialogOpen);
  const [isCardOpen, setCardOpen] = useState(false);
  return (
    <Section
      title="Pack"
      aside={
        <span className="stepper">
          {card && <span className="tag">from {card.basis}</span>}
          <IconButton label="Use a pack’s folder" icon={FolderOpen} onClick={() => void choosePackFolder()} />
        </span>
      }
    >
      <NativeSelect
        aria-label="Pack in use"
        data={choices.map((value) => ({ value, label: packLabel(value) }))}
        value={pack}
        onChange={({ currentTarget }) => choosePack(currentTarget.value)}
      />
      {card && <Facts facts={limitFacts(card)} />}
      <GravityNote isBrief />
      <div className="button-row pack-buttons">
        <Button variant="default" disabled={!card} onClick={() => setCardOpen(true)}>
          Card
        </Button>
        <CompareMenu pack={pack} choices={choices} />
        <Button variant="default" onClick={() => showBuildDialog(true)}>
          Build…
        </Button>
      </div>
      {hasBuild && <BuildBar />}
      {card && isCardOpen && <CardDialog card={card} close={() => setCardOpen(false)} />}
      <BuildDialog />
    </Section>
  );
}
