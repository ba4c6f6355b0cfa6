import { ActionIcon } from '@mantine/core';
import type { LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';

interface IconButtonProps {
  label: string;
  icon: LucideIcon;
  onClick: () => void;
  disabled?: boolean;
}

export function IconButton({ label, icon: Icon, ...button }: IconButtonProps): ReactElement {
  return (
    <ActionIcon
      {...button}
      className="icon-button"
      aria-label={label}
      title={label}
      variant="subtle"
      color="gray"
      size={24}
    >
      <Icon size={15} />
    </ActionIcon>
  );
}
