import { Button, Modal, TextInput } from '@mantine/core';
import { CornerLeftUp, File, Folder } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import type { FolderListing } from '#app/host/calls.ts';
import { askHost } from '../connection/connection.ts';
import { usePrompts, type FileRequest } from '../state/prompts.ts';
import { isAbsolute } from '../text/paths.ts';

const MOST_ENTRIES_SHOWN = 1000;
const VERBS = { open: 'Open', save: 'Save', folder: 'Choose' };

function Picker({
  purpose,
  title,
  settle,
  ...initial
}: FileRequest & { settle: (path: string | null) => void }): ReactElement {
  const [folder, setFolder] = useState(initial.folder || '.');
  const [listing, setListing] = useState<FolderListing>();
  const [fault, setFault] = useState<string>();
  const [name, setName] = useState(initial.name);

  useEffect(() => {
    let isCurrent = true;
    void askHost('listFolder', folder).then((answer) => {
      if (!isCurrent) return;
      if (answer.status === 'ok') setListing(answer.value);
      setFault(answer.status === 'refused' ? answer.message : undefined);
    });
    return () => {
      isCurrent = false;
    };
  }, [folder]);

  /** A typed folder is entered, unless a folder is what is wanted. File managers copy a path with quotes round it. */
  async function submit(): Promise<void> {
    const typed = name.trim().replace(/^"(.*)"$/, '$1');
    const path = isAbsolute(typed) ? typed : (listing?.path ?? '') + typed;
    if (purpose === 'folder' || (await askHost('listFolder', path)).status !== 'ok') {
      settle(path.replace(/(?<=[^:\\/])[\\/]$/, ''));
      return;
    }
    setFolder(path);
    setName(initial.name);
  }

  const { path = '', parent = null, entries = [] } = listing ?? {};
  return (
    <Modal opened title={title} size="lg" onClose={() => settle(null)}>
      <p className="dim clipped">{path}</p>
      <div className="file-list" role="group" aria-label="Files">
        {parent !== null && (
          <button type="button" onClick={() => setFolder(parent)}>
            <CornerLeftUp size={14} /> Parent folder
          </button>
        )}
        {entries.slice(0, MOST_ENTRIES_SHOWN).map((entry) => (
          <button
            key={entry.name}
            type="button"
            aria-pressed={entry.name === name}
            disabled={purpose === 'folder' && !entry.isFolder}
            onClick={() => (entry.isFolder ? setFolder(path + entry.name) : setName(entry.name))}
            onDoubleClick={() => !entry.isFolder && entry.name === name && settle(path + entry.name)}
          >
            {entry.isFolder ? <Folder size={14} /> : <File size={14} />} {entry.name}
          </button>
        ))}
        {entries.length > MOST_ENTRIES_SHOWN && <p className="dim">There are more: type the name.</p>}
      </div>
      {fault && <p className="fault">{fault}</p>}
      <div className="dialog-actions">
        <TextInput
          aria-label="File name or path"
          placeholder="File name or path"
          data-autofocus
          value={name}
          onChange={({ currentTarget }) => setName(currentTarget.value)}
          onKeyDown={({ key }) => key === 'Enter' && void submit()}
        />
        <Button variant="default" onClick={() => settle(null)}>
          Cancel
        </Button>
        <Button disabled={name.trim() === '' && purpose !== 'folder'} onClick={() => void submit()}>
          {VERBS[purpose]}
        </Button>
      </div>
    </Modal>
  );
}

/** Picks among the server's files, because a browser's own dialog gives no path. */
export function FilePicker(): ReactElement | null {
  const request = usePrompts(({ file }) => file);
  return request && <Picker key={request.purpose} {...request} />;
}
