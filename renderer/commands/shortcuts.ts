import { getHotkeyHandler, type HotkeyItem } from '@mantine/hooks';
import { canRun, type Command } from './command.ts';
import { menus } from './menus.ts';

/** A dialog hides what a command would change, and a menu has keys of its own. */
const TAKES_ALL_KEYS = '[role="dialog"], [role="menu"]';
const TAKES_PLAIN_KEYS = 'input:not([type="checkbox"], [type="radio"]), select';
const TYPING = '[data-typing="true"]';

function press(command: Command, event: KeyboardEvent): void {
  const target = event.target instanceof HTMLElement ? event.target : document.body;
  const isPlain = !event.ctrlKey && !event.metaKey && !/^F\d/.test(event.key);
  const isTyping = target.matches(TYPING);
  if (event.defaultPrevented || target.closest(TAKES_ALL_KEYS)) return;
  if ((isPlain && target.matches(TAKES_PLAIN_KEYS)) || (isTyping && command.yieldsToTyping)) return;
  event.preventDefault();
  // Leaving a field applies its text, so that the command sees it.
  if (isTyping) target.blur();
  if (canRun(command)) void command.run();
}

/** Runs each command on its keys, for as long as the page lives. */
export function followShortcuts(): void {
  addEventListener('keydown', (event) => {
    const commands = menus().flatMap(({ groups }) => groups.flat());
    getHotkeyHandler(
      commands.flatMap((command) =>
        (command.keys ?? []).map((keys): HotkeyItem => [
          keys,
          () => press(command, event),
          { preventDefault: false },
        ]),
      ),
    )(event);
  });
}
