/** The last part of a path from any system. */
export function fileName(path: string): string {
  return path.replace(/^.*[\\/]/, '');
}

/** The rest, ending in its separator; empty for a bare name. */
export function folderOf(path: string): string {
  return path.slice(0, path.length - fileName(path).length);
}

export function isAbsolute(path: string): boolean {
  return /^([a-z]:)?[\\/]/i.test(path);
}

/** A title, without the characters that some system forbids in a file's name. */
export function toFileName(title: string): string {
  return title.replace(/[\\/:*?"<>|]/g, '-').trim() || 'mission';
}
