import { Menu } from '@mantine/core';
import { Check } from 'lucide-react';
import { Fragment, useState, type ReactElement } from 'react';
import { canRun, shortcutOf, type Command } from './command.ts';
import { menus } from './menus.ts';

function Item({ command }: { command: Command }): ReactElement {
  const isEnabled = canRun(command);
  const isChecked = isEnabled && command.isChecked?.();
  return (
    <Menu.Item
      aria-keyshortcuts={shortcutOf(command)?.replace('Ctrl', 'Control')}
      aria-current={isChecked}
      title={command.detail}
      disabled={!isEnabled}
      leftSection={isChecked ? <Check size={13} /> : <span />}
      rightSection={
        <span className="dim clipped" aria-hidden>
          {command.detail ?? shortcutOf(command)}
        </span>
      }
      onClick={() => void command.run()}
    >
      {command.label}
    </Menu.Item>
  );
}

/** In the page, because a browser has no other, and the system's would keep the operator from the stop key. */
export function MenuBar(): ReactElement {
  const [open, setOpen] = useState<string | null>(null);
  return (
    <nav className="menu-bar" aria-label="Menus">
      {menus().map(({ name, groups }) => (
        <Menu
          key={name}
          position="bottom-start"
          offset={4}
          shadow="md"
          transitionProps={{ duration: 0 }}
          withInitialFocusPlaceholder={false}
          opened={open === name}
          onChange={(isOpen) => setOpen((before) => (isOpen ? name : before === name ? null : before))}
        >
          <Menu.Target>
            <button type="button">{name}</button>
          </Menu.Target>
          <Menu.Dropdown className="command-menu">
            {groups
              .filter((group) => group.length > 0)
              .map((group, index) => (
                <Fragment key={index}>
                  {index > 0 && <Menu.Divider />}
                  {group.map((command, at) => (
                    <Item key={at} command={command} />
                  ))}
                </Fragment>
              ))}
          </Menu.Dropdown>
        </Menu>
      ))}
    </nav>
  );
}
