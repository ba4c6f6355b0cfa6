import { basename } from 'node:path';
import { findBeside, readBytes } from '../demFiles.ts';
import { damaged, quoted, refuseFile } from '../faults.ts';

const MOST_LABEL_BYTES = 1 << 20;
const MOST_DEPTH = 32;
/** A comment, a quoted text, a list, a unit, an equals sign or a bare word. What is left open runs to the end. */
const TOKEN = /\/\*[^]*?(?:\*\/|$)|#.*|"[^"]*"?|'[^']*'?|\([^)]*\)?|\{[^}]*\}?|<[^>]*>?|=|[^\s=<"]+/g;

/** An object or a group in the label of a PDS3 or ISIS3 file. Keywords and blocks are named in upper case. */
export class Label {
  readonly values = new Map<string, { text: string; unit: string }>();
  readonly blocks: Label[] = [];

  constructor(
    readonly path: string,
    readonly name: string,
    readonly parent?: Label,
  ) {}

  /** The first block of that name at any depth. */
  find(name: string): Label | undefined {
    for (const block of this.blocks) {
      const found = block.name === name ? block : block.find(name);
      if (found) return found;
    }
    return undefined;
  }

  /** Without its quotes, in upper case. */
  word(keyword: string): string | undefined {
    return this.values.get(keyword)?.text.replace(/["']/g, '').trim().toUpperCase();
  }

  unit(keyword: string): string {
    return this.values.get(keyword)?.unit ?? '';
  }

  /** Nothing, for a keyword that is absent or marked as not applicable. */
  optionalNumber(keyword: string): number | undefined {
    const word = this.word(keyword);
    if (word === undefined || ['N/A', 'UNK', 'NULL'].includes(word)) return undefined;
    if (word !== '' && Number.isFinite(Number(word))) return Number(word);
    throw damaged(this.path, `its ${keyword} is ${quoted(word)}, which is not a number`);
  }

  number(keyword: string): number {
    const value = this.optionalNumber(keyword);
    if (value === undefined) throw damaged(this.path, `its label has no ${keyword}`);
    return value;
  }

  /** A file that the label names. Only the label's own folder is searched. */
  async dataFile(name: string): Promise<string> {
    const path = await findBeside(this.path, [basename(name)]);
    if (path) return path;
    const advice = 'Put both in one folder';
    throw refuseFile(
      'file-unreadable',
      this.path,
      `keeps its heights in ${quoted(name)}, which is missing. ${advice}.`,
    );
  }
}

/** Parses the label with which a file begins, as far as its END. */
export async function readLabel(path: string): Promise<Label> {
  const source = new TextDecoder().decode(await readBytes(path, 0, MOST_LABEL_BYTES));
  const tokens = (source.split('\0', 1)[0].match(TOKEN) ?? []).filter((token) => !/^(\/\*|#)/.test(token));
  const open = [new Label(path, '')];
  for (let at = 0; at < tokens.length && open.length <= MOST_DEPTH; at++) {
    const keyword = tokens[at].toUpperCase();
    const block = open[open.length - 1];
    if (keyword === 'END' && tokens[at + 1] !== '=') return open[0];
    if (/^END_?(OBJECT|GROUP)$/.test(keyword) && block.parent) open.pop();
    if (tokens[at + 1] !== '=') continue;

    at += 2;
    const text = tokens.at(at) ?? '';
    if (/^(BEGIN_)?(OBJECT|GROUP)$/.test(keyword)) {
      const inner = new Label(path, text.toUpperCase(), block);
      block.blocks.push(inner);
      open.push(inner);
    } else {
      block.values.set(keyword, { text, unit: /^<(.*)>$/.exec(tokens[at + 1])?.[1].toUpperCase() ?? '' });
    }
  }
  throw damaged(path, 'its label has no END');
}
