import { Button, Modal } from '@mantine/core';
import type { ReactElement } from 'react';
import { usePrompts } from '../state/prompts.ts';

export function ChoiceDialog(): ReactElement | null {
  const choice = usePrompts((prompts) => prompts.choice);
  if (!choice) return null;
  const { title, text, options, settle } = choice;
  return (
    <Modal opened title={title} size="sm" onClose={() => settle(null)}>
      <p>{text}</p>
      <div className="dialog-actions">
        <Button variant="default" data-autofocus onClick={() => settle(null)}>
          Cancel
        </Button>
        {options.map((option, index) => (
          <Button
            key={option}
            variant={index === options.length - 1 ? 'filled' : 'default'}
            onClick={() => settle(option)}
          >
            {option}
          </Button>
        ))}
      </div>
    </Modal>
  );
}
