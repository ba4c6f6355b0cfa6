import { Modal, TextInput } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { canRun, shortcutOf, type Command } from './command.ts';
import { menus, useHelp } from './menus.ts';

/** Keys that act on what has the focus, and so are no commands. */
const OTHER_KEYS: [action: string, keys: string][] = [
  ['Stop a connected robot', 'Esc'],
  ['Move the map’s cursor, a pin or a corner', 'Arrows'],
  ['The same, in long steps', 'Shift+Arrows'],
  ['Click at the map’s cursor', 'Space'],
  ['Put a tool down', 'Esc'],
  ['Finish a zone', 'Enter'],
  ['Take a corner back', 'Backspace'],
  ['Play or pause a run', 'Space'],
  ['Drive by keyboard, once armed', 'W A S D Q E'],
];

function close(): void {
  useHelp.setState({ isOpen: false });
}

function choose(command: Command): void {
  close();
  void command.run();
}

function Help(): ReactElement {
  const [typed, setTyped] = useState('');
  const words = typed.toLowerCase().split(/\s+/);
  const matches = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word));
  const found = menus()
    .map(({ name, groups }) => ({ name, commands: groups.flat().filter(({ label }) => matches(label)) }))
    .filter(({ commands }) => commands.length > 0);
  const others = OTHER_KEYS.filter(([action]) => matches(action));
  const first = typed.trim() === '' ? undefined : found.flatMap(({ commands }) => commands).find(canRun);
  return (
    <Modal opened title="Commands and keys" size={980} centered={false} returnFocus={false} onClose={close}>
      <TextInput
        aria-label="Find a command"
        placeholder="Find a command, and press Enter to run it"
        data-autofocus
        value={typed}
        onChange={({ currentTarget }) => setTyped(currentTarget.value)}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || !first) return;
          // The key must not also press whatever the command gives the focus to.
          event.preventDefault();
          choose(first);
        }}
      />
      <div className="command-list">
        {found.map(({ name, commands }) => (
          <section key={name}>
            <h3>{name}</h3>
            {commands.map((command, index) => (
              <button
                key={index}
                type="button"
                data-first={command === first}
                disabled={!canRun(command)}
                onClick={() => choose(command)}
              >
                <span className="clipped">{command.label}</span>
                {command.keys && <kbd>{shortcutOf(command)}</kbd>}
              </button>
            ))}
          </section>
        ))}
        {others.length > 0 && (
          <section>
            <h3>Other keys</h3>
            {others.map(([action, keys]) => (
              <p key={action}>
                {action} <kbd>{keys}</kbd>
              </p>
            ))}
          </section>
        )}
        {found.length + others.length === 0 && <p className="dim">No command has those words.</p>}
      </div>
    </Modal>
  );
}

export function HelpDialog(): ReactElement | null {
  return useHelp(({ isOpen }) => isOpen) ? <Help /> : null;
}
